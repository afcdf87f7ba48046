#include "datasets/arrays/arrays.hpp"

#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"
#include "datasets/categories.hpp"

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

/// The values that one part of an action takes, if they are whole and no more than `most`.
std::optional<std::set<double>> ids_in(const std::vector<const Array*>& arrays, std::size_t part,
                                       std::size_t most) {
  std::set<double> ids;
  for (const Array* array : arrays) {
    for (std::size_t at = part; at < array->values.size(); at += array->width) {
      const double value = array->values[at];
      if (!std::isfinite(value) || value != std::floor(value)) return {};
      ids.insert(value);
      if (ids.size() > most) return {};
    }
  }
  return ids;
}

std::span<const double> row_in(const Array& array, std::size_t row) {
  return std::span(array.values).subspan(row * array.width, array.width);
}

double place_of_one(std::span<const double> row) {
  return static_cast<double>(std::ranges::find(row, 1) - row.begin());
}

/// Where the 1 is, if every row is zeros and one 1.
std::set<double> one_hot_places(const std::vector<const Array*>& arrays) {
  std::set<double> places;
  for (const Array* array : arrays) {
    for (std::size_t at = 0; at < array->rows(); ++at) {
      const std::span<const double> row = row_in(*array, at);
      if (std::ranges::count(row, 1) != 1 || std::ranges::count(row, 0) != std::ssize(row) - 1) return {};
      places.insert(place_of_one(row));
    }
  }
  return places;
}

std::uint32_t size_of(const Array& array) {
  return static_cast<std::uint32_t>(std::min<std::size_t>(array.width, Schema::max_values + 1));
}

Values row_of(const std::vector<Array>& arrays, std::size_t row) {
  Values values;
  for (const Array& array : arrays) std::ranges::copy(row_in(array, row), std::back_inserter(values));
  return values;
}

Episode episode_of(const Run& run, const std::vector<std::vector<Actuator>>& actuators) {
  Episode episode{.id = run.id, .labels = run.labels, .ending = run.ending};
  const std::size_t steps = run.actions[0].rows();
  for (std::size_t step = 0; step < steps; ++step) {
    Sample& sample =
        episode.samples.emplace_back(Sample{static_cast<double>(step), row_of(run.observations, step)});
    if (!run.rewards.empty()) sample.reward = static_cast<float>(run.rewards[step]);
    for (std::size_t index = 0; index < run.actions.size(); ++index)
      append_action(run.actions[index], step, actuators[index], sample.action);
  }
  if (run.observations[0].rows() > steps) episode.final_situation = row_of(run.observations, steps);
  return episode;
}

}  // namespace

std::vector<Actuator> actuators_for(const std::vector<const Array*>& arrays) {
  const Array& first = *arrays.at(0);
  const std::size_t most =
      first.holds == Holds::ids && first.width == 1 ? max_inferred_categories : few_values;
  std::vector<std::optional<std::set<double>>> ids(size_of(first));
  for (std::size_t part = 0; part < ids.size(); ++part) ids[part] = ids_in(arrays, part, most);
  const auto parts_with_ids = std::ranges::count_if(ids, [](const auto& each) { return each.has_value(); });
  if (first.holds == Holds::amounts || parts_with_ids == 0)
    return {Actuator::vector(first.name, size_of(first))
                .within(parts_with_ids == std::ssize(ids) ? tolerance_of_ids : 0)};
  if (first.width == 1) return {numbered_choice(first.name, *ids[0])};
  if (const std::set<double> places = one_hot_places(arrays); places.size() > 1)
    return {numbered_choice(first.name, places)};
  std::vector<Actuator> actuators;
  for (const auto& part : ids) {
    const std::string name = formatted("{}.{}", first.name, actuators.size());
    actuators.push_back(part ? numbered_choice(name, *part) : Actuator::number(name));
  }
  return actuators;
}

void append_action(const Array& array, std::size_t row, std::span<const Actuator> actuators, Values& action) {
  const std::span<const double> values = row_in(array, row);
  for (std::size_t part = 0; part < actuators.size(); ++part) {
    const Actuator& actuator = actuators[part];
    if (actuator.kind == Kind::category) {
      const double id = actuators.size() < values.size() ? place_of_one(values) : values[part];
      action.push_back(find_category(actuator, number_text(id)).value_or(absent));
    } else {
      std::ranges::copy(values.subspan(part, actuator.size), std::back_inserter(action));
    }
  }
}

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
  if (played.empty()) throw NothingPlayed(file + "it holds no step with an action");

  SchemaSpec spec;
  for (const Array& array : played[0]->observations)
    spec.sensors.emplace_back(Sensor::array(array.name, size_of(array))).optional = array.optional;
  std::vector<std::vector<Actuator>> actuators(played[0]->actions.size());
  for (std::size_t index = 0; index < actuators.size(); ++index) {
    std::vector<const Array*> arrays(played.size());
    std::ranges::transform(played, arrays.begin(), [&](const Run* run) { return &run->actions[index]; });
    actuators[index] = actuators_for(arrays);
    std::ranges::copy(actuators[index], std::back_inserter(spec.actuators));
  }
  const Result<Schema> schema = Schema::make(std::move(spec));
  if (!schema) throw Refusal(file + schema.error().message);
  Recording recording{*schema};
  for (const Run* run : played) recording.episodes.push_back(episode_of(*run, actuators));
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
