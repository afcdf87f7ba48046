#include "datasets/arrays/arrays.hpp"

#include <algorithm>
#include <cmath>

#include "datasets/categories.hpp"
#include "datasets/format.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"

namespace understudy::arrays {
namespace {

/// Under half the gap between two ids.
constexpr float tolerance_of_ids = 0.25F;

void check_sizes(const Run& run, const Run& first) {
  const auto alike = [](const Array& a, const Array& b) { return a.name == b.name && a.width == b.width; };
  if (!std::ranges::equal(run.observations, first.observations, alike) ||
      !std::ranges::equal(run.actions, first.actions, alike))
    throw Refusal("its observations or actions differ in name or size from those of episode " +
                  in_quotes(first.id));
  const std::size_t steps = run.actions[0].rows();
  const auto check = [&](const std::string& name, std::size_t rows, std::size_t wanted) {
    if (rows != wanted)
      throw Refusal(
          formatted("{} has {} for {}", in_quotes(name), counted(rows, "row"), counted(steps, "action")));
  };
  const std::size_t seen = run.observations[0].rows() == steps + 1 ? steps + 1 : steps;
  for (const Array& array : run.observations) check(array.name, array.rows(), seen);
  for (const Array& array : run.actions) check(array.name, array.rows(), steps);
  if (!run.rewards.empty()) check("rewards", run.rewards.size(), steps);
}

/// The values that an action takes, if they are few enough to be choices.
std::optional<std::set<double>> ids_in(const std::vector<const Run*>& runs, std::size_t index) {
  std::set<double> ids;
  for (const Run* run : runs) {
    const Array& array = run->actions[index];
    for (const double value : array.values) {
      if (!std::isfinite(value) || value != std::floor(value)) return {};
      ids.insert(value);
      if (ids.size() > (array.ids ? max_inferred_categories : few_values)) return {};
    }
  }
  return ids;
}

Values row_of(const std::vector<Array>& arrays, std::size_t row) {
  Values values;
  for (const Array& array : arrays)
    std::ranges::copy(std::span(array.values).subspan(row * array.width, array.width),
                      std::back_inserter(values));
  return values;
}

Episode episode_of(const Run& run, const Schema& schema) {
  Episode episode{.id = run.id, .labels = run.labels, .ending = run.ending};
  const std::size_t steps = run.actions[0].rows();
  for (std::size_t step = 0; step < steps; ++step) {
    Sample& sample = episode.samples.emplace_back(
        Sample{static_cast<double>(step), row_of(run.observations, step), row_of(run.actions, step)});
    if (!run.rewards.empty()) sample.reward = static_cast<float>(run.rewards[step]);
    for (std::size_t index = 0; index < run.actions.size(); ++index) {
      const Actuator& actuator = schema.actuators()[index];
      if (actuator.kind == Kind::category)
        sample.action[actuator.offset] =
            find_category(actuator, number_text(run.actions[index].values[step])).value_or(absent);
    }
  }
  if (run.observations[0].rows() > steps) episode.final_situation = row_of(run.observations, steps);
  return episode;
}

}  // namespace

Recording recording_of(const std::vector<Run>& runs, const std::filesystem::path& source) {
  const std::string file = source.string() + ": ";
  std::vector<const Run*> played;
  for (const Run& run : runs) {
    if (run.actions.empty() || run.actions[0].values.empty()) continue;
    played.push_back(&run);
    try {
      if (run.observations.empty()) throw Refusal("it has no observations");
      check_sizes(run, *played[0]);
    } catch (const Refusal& refusal) {
      throw Refusal(file + "episode " + in_quotes(run.id) + ": " + refusal.what() +
                    "; mend it or take it out");
    }
  }
  if (played.empty()) throw Refusal(file + "it holds no step with an action; record it again");

  SchemaSpec spec;
  const auto size_of = [](const Array& array) {
    return static_cast<std::uint32_t>(std::min<std::size_t>(array.width, Schema::max_values + 1));
  };
  for (const Array& array : played[0]->observations)
    spec.sensors.push_back(Sensor::array(array.name, size_of(array)));
  for (const Array& array : played[0]->actions) {
    const std::optional<std::set<double>> ids = ids_in(played, spec.actuators.size());
    spec.actuators.push_back(
        ids && array.width == 1
            ? numbered_choice(array.name, *ids)
            : Actuator::vector(array.name, size_of(array)).within(ids ? tolerance_of_ids : 0));
  }
  const Result<Schema> schema = Schema::make(std::move(spec));
  if (!schema) throw Refusal(file + schema.error().message);
  Recording recording{*schema};
  for (const Run* run : played) recording.episodes.push_back(episode_of(*run, *schema));
  return recording;
}

std::string leave_out_cameras(const std::vector<std::string>& cameras, bool others,
                              const std::filesystem::path& source) {
  if (cameras.empty()) return {};
  const std::string names = listed(cameras, 10);
  if (others) return formatted("{}: left out the camera or text observations {}\n", source.string(), names);
  throw Refusal(formatted(
      "{}: its only observations are camera images or text ({}), and Understudy learns from numbers that "
      "describe the game; record those too",
      source.string(), names));
}

}  // namespace understudy::arrays
