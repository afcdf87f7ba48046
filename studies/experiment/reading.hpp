#pragma once

#include <utility>

#include "studies/experiment/experiment.hpp"
#include "studies/experiment/section.hpp"

// The parts of `Experiment::read`.
namespace understudy::experiment {

/// Finds the files that an experiment names, and notes their checksums.
class NamedFiles {
 public:
  explicit NamedFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

  const std::filesystem::path& folder() const { return folder_; }
  /// A file, or a folder of data.
  std::filesystem::path note(const std::string& name);
  /// A built-in name stays as it is.
  std::string script_or_file(const std::string& name);
  /// A change to a file that a program or function names makes its runs stale too.
  void note_if_file(const std::string& name);
  /// The checksums noted since the last call.
  std::string take_latest() { return std::exchange(latest_, {}); }

  std::map<std::string, std::string> checksums;

 private:
  std::filesystem::path folder_;
  std::string latest_;
};

/// A program and its arguments.
std::vector<std::string> read_command(const Section& section, const std::string& key,
                                      std::string_view example, NamedFiles& files);
Task read_task(const Section& section, NamedFiles& files);
/// One with a `program` or an `environment`.
Task read_outside_task(const Section& section, NamedFiles& files);
Contender read_contender(const Section& section, const std::vector<Task>& tasks, NamedFiles& files);

/// Refuses a script or file that cannot play in the task.
void check_script(const Task& task, const std::string& name, int team);

}  // namespace understudy::experiment
