#include <algorithm>
#include <cmath>
#include <numeric>

#include "datasets/hdf5/layouts.hpp"
#include "datasets/schema_file.hpp"

namespace understudy::hdf5 {
namespace {

/// Reads datasets whose sizes and ranges are known from others, and refuses those that disagree.
class Loader {
 public:
  explicit Loader(const Input& file) : file_(file) {}

  Recording load() {
    const std::string schema = texts("schema", 1)[0];
    recording_.schema = parse_schema(schema, file_.path().string() + ": its schema");
    load_episodes();
    load_samples();
    load_labels();
    const std::vector<std::size_t> owners = indices("final/episode", recording_.episodes.size());
    std::vector<Values> finals = situations("final/sensors/", owners.size());
    for (std::size_t row = 0; row < owners.size(); ++row) {
      recording_.episodes[owners[row]].final_situation = std::move(finals[row]);
    }
    return std::move(recording_);
  }

 private:
  template <class T>
  std::vector<T> sized(const std::string& name, std::vector<T> values, std::size_t count) const {
    if (values.size() == count) return values;
    file_.refuse("the dataset '" + name + "' has " + std::to_string(values.size()) + " values where " +
                 std::to_string(count) + " are needed; the file was edited or is damaged");
  }

  Values floats(const std::string& name, std::size_t count) const {
    return sized(name, file_.numbers<float>(name), count);
  }

  std::vector<std::string> texts(const std::string& name, std::size_t count) const {
    return sized(name, file_.texts(name), count);
  }

  /// Whole numbers below `limit`.
  std::vector<std::size_t> indices(const std::string& name, std::size_t limit) const {
    std::vector<std::size_t> values;
    for (const double value : file_.numbers<double>(name)) {
      if (!(value >= 0 && value < static_cast<double>(limit)) || value != std::floor(value)) {
        file_.refuse("the dataset '" + name +
                     "' has a value out of range; the file was edited or is damaged");
      }
      values.push_back(static_cast<std::size_t>(value));
    }
    return values;
  }

  std::vector<std::size_t> indices(const std::string& name, std::size_t limit, std::size_t count) const {
    return sized(name, indices(name, limit), count);
  }

  /// Writes a channel's values into each of the rows that `row_at` gives the start of.
  template <class RowAt>
  void scatter(const std::string& name, const Channel& channel, std::size_t rows, RowAt row_at) const {
    const Values values = floats(name, rows * channel.size);
    for (std::size_t row = 0; row < rows; ++row) {
      std::copy_n(&values[row * channel.size], channel.size, row_at(row) + channel.offset);
    }
  }

  void append_entities(const std::string& path, const Sensor& list, std::vector<Values>& situations) const {
    const std::vector<std::size_t> counts = indices(path + "/count", Schema::max_values, situations.size());
    const std::size_t total = std::reduce(counts.begin(), counts.end());
    Values rows;
    for (const Sensor& field : list.fields) {
      scatter(path + "/fields/" + escaped(field.name), field, total, [&](std::size_t row) {
        rows.resize(total * list.row_size());  // Only once the dataset has borne out the count.
        return &rows[row * list.row_size()];
      });
    }
    const float* next = rows.data();
    for (std::size_t index = 0; index < situations.size(); ++index) {
      const float* start = std::exchange(next, next + (counts[index] * list.row_size()));
      situations[index][list.offset] = static_cast<float>(counts[index]);
      situations[index].insert(situations[index].end(), start, next);
    }
  }

  std::vector<Values> situations(const std::string& group, std::size_t count) const {
    std::vector<Values> rows(count, Values(recording_.schema.fixed_size()));
    for (const Sensor& sensor : recording_.schema.sensors()) {
      if (sensor.kind == Kind::entities) {
        append_entities(group + escaped(sensor.name), sensor, rows);
      } else {
        scatter(group + escaped(sensor.name), sensor, count,
                [&](std::size_t row) { return rows[row].data(); });
      }
    }
    return rows;
  }

  void load_episodes() {
    times_ = file_.numbers<double>("samples/time");
    const std::vector<std::string> ids = file_.texts("episodes/id");
    const std::vector<std::string> sources = texts("episodes/recording", ids.size());
    const std::vector<std::size_t> starts = indices("episodes/start", times_.size() + 1, ids.size());
    const std::vector<std::size_t> lengths = indices("episodes/length", times_.size() + 1, ids.size());
    const std::vector<std::size_t> endings = indices("episodes/ending", 3, ids.size());
    std::size_t next = 0;
    for (std::size_t index = 0; index < ids.size(); ++index) {
      if (starts[index] != next || next + lengths[index] > times_.size()) {
        file_.refuse("episode '" + ids[index] +
                     "' does not fit the samples; the file was edited or is damaged");
      }
      next += lengths[index];
      recording_.episodes.push_back({.id = ids[index],
                                     .recording = sources[index],
                                     .samples = std::vector<Sample>(lengths[index]),
                                     .ending = static_cast<Ending>(endings[index])});
    }
    times_ = sized("samples/time", std::move(times_), next);
  }

  void load_samples() {
    const std::size_t count = times_.size();
    const std::vector<std::size_t> drivers = indices("samples/driver", 2, count);
    const std::vector<std::size_t> corrections = indices("samples/correction", 2, count);
    const Values rewards = floats("samples/reward", count);
    const Values weights = floats("samples/weight", count);
    std::vector<Values> seen = situations("sensors/", count);
    std::vector<Values> actions(count, Values(recording_.schema.action_size()));
    for (const Actuator& actuator : recording_.schema.actuators()) {
      scatter("actuators/" + escaped(actuator.name), actuator, count,
              [&](std::size_t row) { return actions[row].data(); });
    }
    for (std::size_t row = 0; Episode& episode : recording_.episodes) {
      for (Sample& sample : episode.samples) {
        sample = {times_[row],
                  std::move(seen[row]),
                  std::move(actions[row]),
                  static_cast<DrivenBy>(drivers[row]),
                  corrections[row] == 1,
                  rewards[row],
                  weights[row]};
        ++row;
      }
    }
  }

  void load_labels() {
    std::vector<std::string> names = file_.texts("labels/name");
    std::vector<std::string> values = texts("labels/value", names.size());
    for (std::size_t row = 0; row < names.size(); ++row) recording_.labels[names[row]] = values[row];
    const std::vector<std::size_t> owners = indices("episode_labels/episode", recording_.episodes.size());
    names = texts("episode_labels/name", owners.size());
    values = texts("episode_labels/value", owners.size());
    for (std::size_t row = 0; row < owners.size(); ++row) {
      recording_.episodes[owners[row]].labels[names[row]] = values[row];
    }
  }

  const Input& file_;
  Recording recording_;
  std::vector<double> times_;
};

}  // namespace

Recording load_recording(const Input& file) {
  if (file.attribute(recording_mark) > recording_version) {
    file.refuse("the recording is of a newer version than this Understudy reads; upgrade it");
  }
  return Loader(file).load();
}

}  // namespace understudy::hdf5
