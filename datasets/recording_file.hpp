#pragma once

#include <filesystem>

#include "core/replacing.hpp"
#include "datasets/recording_stream.hpp"
#include "learner/policy.hpp"

namespace understudy {

/// Writes an HDF5 recording, checks it by reading it back, and only then puts it at `path`.
/// Episodes that name no recording get this file's name. It replaces a file only by force.
void write_recording(const std::filesystem::path& path, const RecordingStream& recording, Force force = {});
void write_recording(const std::filesystem::path& path, const Recording& recording, Force force = {});

/// Opens a recording, a journal, a policy's teaching or another tool's demonstrations; only the first two are
/// streamed. What it leaves out, such as a torn last record or a camera, it says on standard error.
/// `unshifted` is for a Unity file that holds each action in the same record as its observation.
RecordingStream open_recording(const std::filesystem::path& path, bool unshifted = false);
/// The same, read whole.
Recording read_recording(const std::filesystem::path& path);

/// For work on a policy's samples. Refuses one that was shipped without them.
Policy load_taught_policy(const std::filesystem::path& file);

}  // namespace understudy
