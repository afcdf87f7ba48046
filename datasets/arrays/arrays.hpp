#pragma once

#include <filesystem>

#include "core/episode.hpp"

// Other tools keep an episode as arrays with a row a step. Their readers all come through here.
namespace understudy::arrays {

struct Array {
  std::string name;
  std::size_t width = 1;
  std::vector<double> values;
  bool ids = false;  ///< The file says that these are choices, and not amounts.

  std::size_t rows() const { return values.size() / width; }
};

struct Run {
  std::string id;
  std::vector<Array> observations;  ///< With one row more than the actions, the last is the final situation.
  std::vector<Array> actions;
  std::vector<double> rewards;  ///< May be empty.
  Ending ending = Ending::unfinished;
  Labels labels;
};

/// A recording, with a line for the user about each thing that was left out of it.
struct Read {
  Recording recording;
  std::string notes;
};

/// Each array becomes a sensor or actuator of its name. Single ids become a category of those that occur.
/// Runs with no actions are left out. Refuses arrays whose sizes disagree, naming the episode.
Recording recording_of(const std::vector<Run>& runs, const std::filesystem::path& source);

/// The note that says so. If nothing else is left, it refuses.
std::string leave_out_cameras(const std::vector<std::string>& cameras, bool others,
                              const std::filesystem::path& source);

/// Unity ML-Agents. It writes each action one record after the observation that prompted it, unless the file
/// is `unshifted`.
Read read_unity(const std::filesystem::path& path, bool unshifted);
/// Godot RL Agents.
Read read_godot(const std::filesystem::path& path);

}  // namespace understudy::arrays
