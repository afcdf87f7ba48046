// D4RL's flat layout: every episode end to end, a row a step.
#include <algorithm>

#include "common/text.hpp"
#include "datasets/modules/hdf5/layouts.hpp"

namespace understudy::hdf5 {
namespace {

/// A dataset, with all but its first dimension flattened. It has no rows if the file lacks it.
struct Matrix {
  std::string name;
  bool present = false;
  std::size_t rows = 0;
  std::size_t width = 1;
  Values values;

  ValueView operator[](std::size_t row) const { return ValueView(values).subspan(row * width, width); }
  bool marks(std::size_t row) const { return row < rows && values[row] != 0; }
};

/// The first of these datasets that the file has.
Matrix load(const Input& file, std::initializer_list<std::string> names) {
  for (const std::string& name : names) {
    if (!file.has_dataset(name)) continue;
    const std::size_t width = file.width(name);
    if (width == 0 || width > Schema::max_values) {
      file.refuse("the dataset '" + name + "' must have 1 to " + std::to_string(Schema::max_values) +
                  " values a row");
    }
    return {name, true, file.shape(name)[0], width, file.numbers<float>(name)};
  }
  return {};
}

struct Steps {
  Matrix observations, actions, rewards, terminals, timeouts, next;

  explicit Steps(const Input& file)
      : observations(load(file, {"observations"})),
        actions(load(file, {"actions"})),
        rewards(load(file, {"rewards"})),
        terminals(load(file, {"terminals", "terminations", "dones"})),
        timeouts(load(file, {"timeouts", "truncations", "episode_terminals"})),
        next(load(file, {"next_observations"})) {
    for (const Matrix* matrix : {&rewards, &terminals, &timeouts}) {
      if (matrix->width != 1) file.refuse("the dataset '" + matrix->name + "' must have one value a row");
    }
    if (next.present && next.width != observations.width) {
      file.refuse("the rows of 'next_observations' and 'observations' differ in size");
    }
    for (const Matrix* matrix : {&observations, &rewards, &terminals, &timeouts, &next}) {
      if (!matrix->present || matrix->rows == actions.rows) continue;
      file.refuse("the dataset '" + matrix->name + "' has " + counted(matrix->rows, "row") +
                  " and 'actions' has " + std::to_string(actions.rows) + ", so '" +
                  (matrix->rows < actions.rows ? matrix : &actions)->name + "' runs out in episode " +
                  std::to_string(episode_at(std::min(matrix->rows, actions.rows))) +
                  "; every dataset needs one row for each action");
    }
    if (actions.rows == 0) file.refuse("the dataset 'actions' has no rows");
  }

  /// A game that ends on its last allowed step has still ended. d3rlpy 1 marks every end as it does a time
  /// limit.
  Ending marked_ending(std::size_t row) const {
    if (terminals.marks(row)) return Ending::terminated;
    return timeouts.marks(row) ? Ending::truncated : Ending::unfinished;
  }

  /// Counting from 0. A row past the last belongs to the last episode.
  std::size_t episode_at(std::size_t row) const {
    const std::size_t marked_rows = std::max(terminals.rows, timeouts.rows);
    std::size_t episode = 0;
    for (std::size_t before = 0; before < row && before + 1 < marked_rows; ++before) {
      episode += marked_ending(before) != Ending::unfinished ? 1 : 0;
    }
    return episode;
  }

  /// Older files mark no time limits, but a reset shows as a step that does not lead to the next row.
  std::vector<bool> unmarked_resets() const {
    std::vector<bool> resets(actions.rows);
    if (timeouts.present || !next.present) return resets;
    for (std::size_t row = 0; row + 1 < actions.rows; ++row)
      resets[row] = !same_values(next[row], observations[row + 1]);
    const bool mostly_continuous =
        2 * static_cast<std::size_t>(std::ranges::count(resets, true)) < resets.size();
    return mostly_continuous ? resets : std::vector<bool>(actions.rows);
  }
};

arrays::Array actions_in(const Input& file, std::size_t width) {
  using arrays::Holds;
  const bool scalar = file.shape("actions").size() == 1;
  return {"actions", width, file.numbers<double>("actions"),
          file.is_whole("actions") ? Holds::ids
          : scalar                 ? Holds::unknown
                                   : Holds::amounts};
}

Values copy_of(ValueView row) {
  return {row.begin(), row.end()};
}

}  // namespace

Recording load_d4rl(const Input& file) {
  const Steps steps(file);
  const arrays::Array actions = actions_in(file, steps.actions.width);
  std::vector<Actuator> actuators = arrays::actuators_for({&actions});
  if (file.shape("actions").size() == 1 && actuators[0].kind == Kind::vector)
    actuators[0].kind = Kind::number;
  const Result<Schema> schema = Schema::make(
      {.sensors = {Sensor::array("observations", static_cast<std::uint32_t>(steps.observations.width))},
       .actuators = actuators});
  if (!schema) file.refuse(schema.error().message);

  Recording recording{*schema};
  std::vector<Episode>& episodes = recording.episodes;
  const std::vector<bool> resets = steps.unmarked_resets();
  for (std::size_t row = 0; row < steps.actions.rows; ++row) {
    if (episodes.empty() || episodes.back().ending != Ending::unfinished) {
      episodes.push_back({.id = std::to_string(episodes.size())});
    }
    Episode& episode = episodes.back();
    episode.samples.push_back({.time = static_cast<double>(episode.samples.size()),
                               .situation = copy_of(steps.observations[row]),
                               .reward = steps.rewards.present ? steps.rewards[row][0] : 0});
    arrays::append_action(actions, row, actuators, episode.samples.back().action);
    episode.ending = steps.marked_ending(row);
    if (episode.ending == Ending::unfinished && resets[row]) episode.ending = Ending::truncated;
    const bool last = episode.ending != Ending::unfinished || row + 1 == steps.actions.rows;
    if (last && steps.next.present) episode.final_situation = copy_of(steps.next[row]);
  }
  return recording;
}

}  // namespace understudy::hdf5
