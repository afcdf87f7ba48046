#pragma once

#include <filesystem>
#include <vector>

#include "core/work.hpp"
#include "datasets/tracking.hpp"

namespace understudy {

/// The tracking file of each soccer match among these files and anywhere in these folders.
std::vector<std::filesystem::path> matches_in(const std::vector<std::filesystem::path>& paths);

/// Refuses any of the paths that gives nothing to these matches or to the files that are `taken` besides, and
/// names on standard error the tables and recordings that are left out of a folder.
void check_all_used(const std::vector<std::filesystem::path>& paths,
                    const std::vector<std::filesystem::path>& matches,
                    const std::vector<std::filesystem::path>& taken = {});

/// Reads a match's tracking, with the metadata and events beside it. A folder must hold only one match.
Tracking read_match(const std::filesystem::path& path, const Progress& progress = {});

}  // namespace understudy
