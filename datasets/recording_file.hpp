#pragma once

#include <filesystem>

#include "core/episode.hpp"

namespace understudy {

/// Writes an HDF5 recording, checks it by reading it back, and only then puts it at `path`.
/// Episodes that name no recording get this file's name.
void write_recording(const std::filesystem::path& path, const Recording& recording);

/// Reads and checks a recording, a journal or a D4RL file, known by its content. If a crash tore a journal's
/// last record, it says so on standard error.
Recording read_recording(const std::filesystem::path& path);

}  // namespace understudy
