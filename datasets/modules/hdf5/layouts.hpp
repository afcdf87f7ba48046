#pragma once

#include "datasets/arrays/arrays.hpp"
#include "datasets/modules/hdf5/file.hpp"
#include "datasets/recording_stream.hpp"

namespace understudy::hdf5 {

/// The root attribute that marks one of our recordings, and holds its format version.
inline constexpr const char* recording_mark = "understudy_recording";
inline constexpr std::int64_t recording_version = 1;

/// Our own layout, which docs/recording-format.md describes.
void store_recording(Output& file, const RecordingStream& recording);
/// The file must outlive the stream.
RecordingStream load_recording(const Input& file);

/// Another tool's file, in whichever layout it has.
arrays::Read load_foreign(const Input& file);
Recording load_d4rl(const Input& file);

void write_d4rl(const Recording& recording, const std::filesystem::path& path);
void write_minari(const Recording& recording, const std::filesystem::path& folder);

}  // namespace understudy::hdf5
