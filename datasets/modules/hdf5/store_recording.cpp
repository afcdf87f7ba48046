#include <functional>
#include <numeric>

#include "datasets/modules/hdf5/layouts.hpp"
#include "datasets/schema_file.hpp"

namespace understudy::hdf5 {
namespace {

using Rows = std::vector<ValueView>;

template <class T, class Items, class Projection>
std::vector<T> column(const Items& items, Projection projection) {
  std::vector<T> values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(static_cast<T>(std::invoke(projection, item)));
  return values;
}

void store_channel(Output& file, const std::string& path, const Channel& channel, const Rows& rows) {
  Values values;
  values.reserve(rows.size() * channel.size);
  for (const ValueView row : rows)
    values.insert(values.end(), channel.in(row).begin(), channel.in(row).end());
  file.append(path, values, channel.sized() ? channel.size : 0);
}

void store_situations(Output& file, const std::string& group, const Schema& schema, const Rows& situations) {
  for (const Sensor& sensor : schema.sensors()) {
    const std::string path = group + escaped(sensor.name);
    if (sensor.kind != Kind::entities) {
      store_channel(file, path, sensor, situations);
      continue;
    }
    file.append(path + "/count",
                column<std::uint64_t>(situations, [&](ValueView row) { return row[sensor.offset]; }));
    Rows entities;
    for (const ValueView situation : situations) {
      const EntityRows rows = schema.rows(sensor, situation);
      for (std::size_t row = 0; row < rows.size(); ++row) entities.push_back(rows[row]);
    }
    for (const Sensor& field : sensor.fields)
      store_channel(file, path + "/fields/" + escaped(field.name), field, entities);
  }
}

void store_samples(Output& file, const Schema& schema, std::span<const Sample> samples) {
  file.append("samples/time", column<double>(samples, &Sample::time));
  file.append("samples/driver", column<std::uint8_t>(samples, &Sample::driver));
  file.append("samples/correction", column<std::uint8_t>(samples, &Sample::correction));
  file.append("samples/reward", column<float>(samples, &Sample::reward));
  file.append("samples/weight", column<float>(samples, &Sample::weight));
  store_situations(file, "sensors/", schema, column<ValueView>(samples, &Sample::situation));
  const Rows actions = column<ValueView>(samples, &Sample::action);
  for (const Actuator& actuator : schema.actuators()) {
    store_channel(file, "actuators/" + escaped(actuator.name), actuator, actions);
  }
}

void store_labels(Output& file, const Recording& recording) {
  std::vector<std::uint64_t> owners;
  std::vector<std::pair<std::string, std::string>> labels(recording.labels.begin(), recording.labels.end());
  const auto store = [&](const std::string& group) {
    file.texts(group + "name", column<std::string>(labels, [](const auto& label) { return label.first; }));
    file.texts(group + "value", column<std::string>(labels, [](const auto& label) { return label.second; }));
    labels.clear();
  };
  store("labels/");
  for (std::size_t index = 0; index < recording.episodes.size(); ++index) {
    const Labels& own = recording.episodes[index].labels;
    labels.insert(labels.end(), own.begin(), own.end());
    owners.resize(labels.size(), index);
  }
  store("episode_labels/");
  file.numbers("episode_labels/episode", owners);
}

void store_episodes(Output& file, const RecordingStream& recording) {
  const std::vector<Episode>& episodes = recording.outline.episodes;
  const std::vector<std::uint64_t> lengths(recording.lengths.begin(), recording.lengths.end());
  std::vector<std::uint64_t> starts(lengths.size());
  std::exclusive_scan(lengths.begin(), lengths.end(), starts.begin(), std::uint64_t{0});
  std::vector<std::uint64_t> with_final;
  Rows finals;
  for (std::size_t index = 0; index < episodes.size(); ++index) {
    if (episodes[index].final_situation.empty()) continue;
    with_final.push_back(index);
    finals.emplace_back(episodes[index].final_situation);
  }
  file.texts("episodes/id", column<std::string>(episodes, &Episode::id));
  file.texts("episodes/recording", column<std::string>(episodes, &Episode::recording));
  file.numbers("episodes/start", starts);
  file.numbers("episodes/length", lengths);
  file.numbers("episodes/ending", column<std::uint8_t>(episodes, &Episode::ending));
  file.numbers("final/episode", with_final);
  store_situations(file, "final/sensors/", recording.outline.schema, finals);
}

}  // namespace

void store_recording(Output& file, const RecordingStream& recording) {
  const Schema& schema = recording.outline.schema;
  file.attribute(recording_mark, recording_version);
  file.texts("schema", {schema_toml(schema)});
  store_episodes(file, recording);
  store_labels(file, recording.outline);
  store_samples(file, schema, {});  // The datasets are there even with no samples.
  recording.for_each_piece([&](const Piece& piece) { store_samples(file, schema, piece.samples); });
}

}  // namespace understudy::hdf5
