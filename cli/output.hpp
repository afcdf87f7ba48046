#pragma once

#include <filesystem>
#include <vector>

#include <CLI/CLI.hpp>

#include "datasets/recording_stream.hpp"

namespace understudy::cli {

struct Output {
  std::filesystem::path path;
  bool force = false;

  /// Call before the work starts. Refuses a path that cannot be written, a recording or journal unless
  /// forced, and any other file that is among the inputs.
  void check(const std::vector<std::filesystem::path>& inputs = {}) const;
  /// Checks again as it writes, since another program may have taken the name in the meantime.
  void save(const RecordingStream& recording) const;
};

/// Adds -o, which is required, and --force.
void add_output_options(CLI::App& command, Output& output, const std::string& description);

}  // namespace understudy::cli
