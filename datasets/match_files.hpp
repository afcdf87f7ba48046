#pragma once

#include <filesystem>
#include <vector>

#include "core/work.hpp"
#include "datasets/tracked_match.hpp"

namespace understudy {

/// The tracking file of each soccer match among these files and anywhere in these folders.
std::vector<std::filesystem::path> matches_in(const std::vector<std::filesystem::path>& paths);

/// Reads a match's tracking, with the metadata and events beside it. A folder must hold only one match.
TrackedMatch read_match(const std::filesystem::path& path, const Progress& progress = {});

}  // namespace understudy
