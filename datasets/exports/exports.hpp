#pragma once

#include <filesystem>

#include "core/episode.hpp"
#include "core/replacing.hpp"

// Recordings in other tools' formats. Each writer replaces its files in one step, or refuses and leaves them.
namespace understudy::exports {

enum class Format : std::uint8_t { minari, d4rl, csv, parquet };

/// Returns a line for the user about each thing that the format has no place for. None of them can mark a
/// policy's own samples, so those are left out.
std::string write(const Recording& recording, Format format, const std::filesystem::path& path,
                  Force force = {});

/// What Minari calls the dataset in this folder.
std::string minari_id(const std::filesystem::path& folder);
/// Minari lists a dataset only if its folder is named as its id is, such as "drive-v0". So among Minari's own
/// datasets, this gives that name; elsewhere, the one that is wanted.
std::filesystem::path minari_folder(const std::filesystem::path& wanted);

/// The schema goes beside it, in `schema_beside(path)`.
void write_table(const Recording& recording, Format format, const std::filesystem::path& path,
                 Force force = {});

}  // namespace understudy::exports
