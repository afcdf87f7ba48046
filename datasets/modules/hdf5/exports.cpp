// Minari and D4RL: a flat array of observations and one of actions.
#include "datasets/exports/exports.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/exports/columns.hpp"
#include "datasets/json.hpp"
#include "datasets/modules/hdf5/file.hpp"
#include "datasets/modules/hdf5/layouts.hpp"

namespace understudy::hdf5 {
namespace {

using namespace exports;
namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// A category is its own number if that is whole, and otherwise its index.
double id_of(const Channel& channel, float value) {
  if (channel.kind != Kind::category || !channel.numeric_categories) return value;
  const auto is_whole = [](const std::string& name) {
    return std::fmod(parse_number(name).value_or(0.5), 1) == 0;
  };
  return std::ranges::all_of(channel.categories, is_whole)
             ? parse_number(channel.categories[static_cast<std::size_t>(value)]).value_or(value)
             : value;
}

/// Rows with no gaps: what is missing is 0, beside a flag that says whether it is there.
struct Flat {
  explicit Flat(std::vector<Column> all) : columns(std::move(all)) {
    for (const Column& column : columns) {
      if (!column.presence.empty()) names.push_back(column.presence);
      names.push_back(column.name);
    }
  }

  void append(ValueView values, std::vector<double>& rows) const {
    for (const Column& column : columns) {
      const float value = column.read(values);
      if (!column.presence.empty()) rows.push_back(std::isnan(value) ? 0 : 1);
      rows.push_back(std::isnan(value) ? 0 : id_of(*column.channel, value));
    }
  }

  std::vector<Column> columns;
  std::vector<std::string> names;
};

struct Steps {
  std::vector<double> observations, next_observations, actions, rewards;
  std::vector<bool> terminations, truncations;
};

class Flattener {
 public:
  explicit Flattener(const Recording& recording)
      : sensors(sensor_columns(recording)),
        actuators(actuator_columns(recording.schema)),
        chooses(actuators.names.size() == 1 && recording.schema.actuators()[0].discrete()) {}

  /// An episode that was left unfinished counts as cut short, so that it still ends there.
  void add(const Episode& episode, Steps& steps) const {
    for (std::span rest = episode.samples; !rest.empty(); rest = rest.subspan(1)) {
      const bool last = rest.size() == 1;
      sensors.append(rest[0].situation, steps.observations);
      sensors.append(!last                             ? rest[1].situation
                     : episode.final_situation.empty() ? rest[0].situation
                                                       : episode.final_situation,
                     steps.next_observations);
      actuators.append(rest[0].action, steps.actions);
      steps.rewards.push_back(rest[0].reward);
      steps.terminations.push_back(last && episode.ending == Ending::terminated);
      steps.truncations.push_back(last && episode.ending != Ending::terminated);
    }
  }

  void put_observations(Output& file, const std::string& name, const std::vector<double>& rows) const {
    file.numbers(name, Values(rows.begin(), rows.end()), sensors.names.size());
  }
  void put_actions(Output& file, const std::string& name, const std::vector<double>& rows) const {
    if (chooses) return file.numbers(name, std::vector<std::int64_t>(rows.begin(), rows.end()));
    file.numbers(name, Values(rows.begin(), rows.end()), actuators.names.size());
  }

  Flat sensors, actuators;
  bool chooses;  ///< Its one actuator is discrete.
};

Json box(std::size_t size) {
  constexpr double widest = std::numeric_limits<float>::max();
  return {{"type", "Box"},
          {"dtype", "float32"},
          {"shape", {size}},
          {"low", std::vector(size, -widest)},
          {"high", std::vector(size, widest)}};
}

Json discrete(const Actuator& actuator, const Recording& recording) {
  double least = actuator.kind == Kind::target ? no_target : id_of(actuator, 0);
  double most = actuator.kind == Kind::button ? 1 : least;
  const auto include = [&](float value) {
    least = std::min(least, id_of(actuator, value));
    most = std::max(most, id_of(actuator, value));
  };
  for (std::size_t index = 0; index < actuator.categories.size(); ++index) include(static_cast<float>(index));
  for (const Episode& episode : recording.episodes) {
    for (const Sample& sample : episode.samples) include(sample.action[0]);
  }
  return {{"type", "Discrete"},
          {"dtype", "int64"},
          {"start", std::llround(least)},
          {"n", std::llround(most - least) + 1}};
}

Json minari_metadata(const Recording& recording, const Flattener& flat, const fs::path& folder) {
  const double megabytes = static_cast<double>(fs::file_size(folder / "data/main_data.hdf5")) / 1e6;
  return {{"dataset_id", minari_id(folder)},
          {"dataset_size", std::round(megabytes * 10) / 10},
          {"total_episodes", recording.episodes.size()},
          {"total_steps", recording.sample_count()},
          {"data_format", "hdf5"},
          {"minari_version", "0.5.0"},
          {"observation_space", box(flat.sensors.names.size()).dump()},
          {"action_space", (flat.chooses ? discrete(recording.schema.actuators()[0], recording)
                                         : box(flat.actuators.names.size()))
                               .dump()},
          {"observation_names", flat.sensors.names},
          {"action_names", flat.actuators.names}};
}

}  // namespace

void write_minari(const Recording& recording, const fs::path& folder) {
  const Flattener flat(recording);
  const auto store = [&](Output& file) {
    for (std::int64_t id = 0; const Episode& episode : recording.episodes) {
      const std::string group = formatted("episode_{}", id);
      Steps steps;
      flat.add(episode, steps);
      std::ranges::copy(std::span(steps.next_observations).last(flat.sensors.names.size()),
                        std::back_inserter(steps.observations));
      flat.put_observations(file, group + "/observations", steps.observations);
      flat.put_actions(file, group + "/actions", steps.actions);
      file.numbers(group + "/rewards", steps.rewards);
      file.flags(group + "/terminations", steps.terminations);
      file.flags(group + "/truncations", steps.truncations);
      file.attribute("id", id++, group);
      file.attribute("total_steps", std::ssize(episode.samples), group);
    }
  };
  const bool fresh = fs::create_directory(folder);
  try {
    fs::create_directory(folder / "data");
    write_file(folder / "data/main_data.hdf5", store);
    must(replace_file(folder / "data/metadata.json", json_text(minari_metadata(recording, flat, folder), 2)));
  } catch (const std::exception&) {
    if (fresh) fs::remove_all(folder);
    throw;
  }
}

void write_d4rl(const Recording& recording, const fs::path& path) {
  const Flattener flat(recording);
  write_file(path, [&](Output& file) {
    Steps steps;
    for (const Episode& episode : recording.episodes) flat.add(episode, steps);
    flat.put_observations(file, "observations", steps.observations);
    flat.put_observations(file, "next_observations", steps.next_observations);
    flat.put_actions(file, "actions", steps.actions);
    file.numbers("rewards", Values(steps.rewards.begin(), steps.rewards.end()));
    file.flags("terminals", steps.terminations);
    file.flags("timeouts", steps.truncations);
    file.texts("metadata/observation_names", flat.sensors.names);
    file.texts("metadata/action_names", flat.actuators.names);
  });
}

}  // namespace understudy::hdf5
