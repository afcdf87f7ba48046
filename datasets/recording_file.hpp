#pragma once

#include <filesystem>

#include "core/file.hpp"
#include "datasets/recording_stream.hpp"

namespace understudy {

/// Writes an HDF5 recording, checks it by reading it back, and only then puts it at `path`.
/// Episodes that name no recording get this file's name.
void write_recording(const std::filesystem::path& path, const RecordingStream& recording);
void write_recording(const std::filesystem::path& path, const Recording& recording);
/// Held from checking that a name is free until it is written, so that no two writers both find it so.
[[nodiscard]] StdioFile lock_folder_of(const std::filesystem::path& path);

/// Opens a recording, a journal or another tool's demonstrations; only the last are held in memory. What it
/// leaves out, such as a torn last record or a camera, it says on standard error. `unshifted` is for a Unity
/// file that holds each action in the same record as its observation.
RecordingStream open_recording(const std::filesystem::path& path, bool unshifted = false);
/// The same, read whole.
Recording read_recording(const std::filesystem::path& path, bool unshifted = false);

}  // namespace understudy
