#pragma once

#include <filesystem>

#include "common/refusal.hpp"
#include "core/episode.hpp"

// Other tools keep an episode as arrays with a row a step. Their readers all come through here.
namespace understudy::arrays {

/// What a file says of its actions.
enum class Holds : std::uint8_t { unknown, amounts, ids };

/// By the type that they are stored as. A lone float may be an id all the same.
inline Holds holds_for(bool integers, std::size_t width) {
  return integers ? Holds::ids : width == 1 ? Holds::unknown : Holds::amounts;
}

struct Array {
  std::string name;
  std::size_t width = 1;
  std::vector<double> values;
  Holds holds = Holds::unknown;
  bool optional = false;  ///< Another file of the same game may lack it.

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

/// For one action, given its array in each episode. Ids become a category of those that occur, and so do
/// one-hot rows. If a row has ids among its values, each value gets an actuator: `actions.0`, `actions.1`.
std::vector<Actuator> actuators_for(const std::vector<const Array*>& arrays);
/// Adds one of its rows to an action, as values of those actuators.
void append_action(const Array& array, std::size_t row, std::span<const Actuator> actuators, Values& action);

/// A file that is sound, but in which nothing was played. Among other inputs, it is only left out.
class NothingPlayed : public Refusal {
 public:
  using Refusal::Refusal;
};

/// Each array of observations becomes a sensor of its name.
/// Runs with no actions are left out. Refuses arrays whose sizes disagree, naming the episode.
Recording recording_of(const std::vector<Run>& runs, const std::filesystem::path& source);

/// The note that says so. If nothing else is left, it refuses.
std::string leave_out_cameras(const std::vector<std::string>& cameras, bool others,
                              const std::filesystem::path& source);

/// A Minari dataset in Parquet or Arrow storage, by its data/metadata.json.
Read read_minari_tables(const std::filesystem::path& metadata);
/// Godot RL Agents.
Read read_godot(const std::filesystem::path& path);

}  // namespace understudy::arrays
