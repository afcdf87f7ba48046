#pragma once

#include <filesystem>
#include <vector>

#include "cli/command.hpp"
#include "learner/policy.hpp"

namespace understudy::cli {

struct Output {
  std::filesystem::path path;
  Force force{.how = "add --force"};

  /// Call before the work starts, with what is known of the file by then. Refuses a path that cannot be
  /// written, one that `check_replacing` refuses, and any input but a recording.
  void check(const Successor& successor, const std::vector<std::filesystem::path>& inputs = {}) const;
  /// For a file that can be judged only once it is made.
  void check_place(const std::vector<std::filesystem::path>& inputs = {}) const;
  void save(Policy policy, const std::vector<std::filesystem::path>& inputs) const;
};

/// Adds -o, which is required, and --force.
void add_output_options(Command& command, Output& output, const std::string& description);
void add_force_option(Command& command, Output& output);

}  // namespace understudy::cli
