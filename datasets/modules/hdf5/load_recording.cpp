#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/text.hpp"
#include "datasets/modules/hdf5/layouts.hpp"
#include "datasets/schema_file.hpp"

namespace understudy::hdf5 {
namespace {

[[noreturn]] void refuse(const Input& file, const std::string& dataset, const std::string& cause) {
  file.refuse(formatted("the dataset '{}' {}; the file was edited or is damaged", dataset, cause));
}

void check_shape(const Input& file, const std::string& name, std::size_t rows, std::size_t width = 1) {
  const Shape shape = file.shape(name);
  const std::size_t values = std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
  if (shape.empty() || shape[0] != rows || values != rows * width)
    refuse(file, name, formatted("has {} values where {} rows of {} are needed", values, rows, width));
}

std::size_t rows_in(const Input& file, const std::string& name) {
  const Shape shape = file.shape(name);
  return shape.empty() ? 0 : shape[0];
}

std::vector<std::string> texts(const Input& file, const std::string& name, std::size_t rows) {
  check_shape(file, name, rows);
  return file.texts(name);
}

/// Datasets that must have one count of rows, read side by side. Each call goes on where the last one for
/// that dataset stopped.
class Columns {
 public:
  Columns(const Input& file, std::size_t rows) : file_(file), rows_(rows) {}

  template <class T>
  std::vector<T> numbers(const std::string& name, std::size_t count, std::size_t width = 1) {
    if (!cursors_.contains(name)) check_shape(file_, name, rows_, width);
    return cursors_.try_emplace(name, file_, name).first->second.take<T>(count);
  }

  /// Whole numbers below `limit`.
  std::vector<std::size_t> indices(const std::string& name, std::size_t count, std::size_t limit) {
    std::vector<std::size_t> values;
    for (const double value : numbers<double>(name, count)) {
      if (!(value >= 0 && value < static_cast<double>(limit)) || value != std::floor(value))
        refuse(file_, name, "has a value out of range");
      values.push_back(static_cast<std::size_t>(value));
    }
    return values;
  }

  /// Writes a channel's values into each of the rows that `row_at` gives the start of.
  void scatter(const std::string& group, const Channel& channel, std::size_t count, const auto& row_at) {
    const Values values = numbers<float>(group + escaped(channel.name), count, channel.size);
    for (std::size_t row = 0; row < count; ++row)
      std::copy_n(&values[row * channel.size], channel.size, row_at(row) + channel.offset);
  }

  std::vector<Values> situations(const std::string& group, const Schema& schema, std::size_t count) {
    std::vector<Values> rows(count, Values(schema.fixed_size()));
    for (const Sensor& sensor : schema.sensors()) {
      if (sensor.kind == Kind::entities) {
        append_entities(group + escaped(sensor.name), sensor, rows);
      } else {
        scatter(group, sensor, count, [&](std::size_t row) { return rows[row].data(); });
      }
    }
    return rows;
  }

 private:
  /// The fields of a list have a row for each entity.
  Columns& fields_of(const std::string& list) {
    std::unique_ptr<Columns>& fields = lists_[list];
    if (fields) return *fields;
    constexpr std::size_t step = 1 << 16;
    Columns all(file_, rows_);
    fields = std::make_unique<Columns>(file_, 0);
    for (std::size_t row = 0; row < rows_; row += step) {
      for (const std::size_t count :
           all.indices(list + "/count", std::min(step, rows_ - row), Schema::max_values))
        fields->rows_ += count;
    }
    return *fields;
  }

  void append_entities(const std::string& path, const Sensor& list, std::vector<Values>& situations) {
    const std::vector<std::size_t> counts = indices(path + "/count", situations.size(), Schema::max_values);
    const std::size_t total = std::reduce(counts.begin(), counts.end());
    const std::size_t width = list.row_size();
    Values rows;
    for (const Sensor& field : list.fields) {
      fields_of(path).scatter(path + "/fields/", field, total, [&](std::size_t row) {
        if (row == 0) rows.resize(total * width);  // Only once the dataset has borne out the count.
        return &rows[row * width];
      });
    }
    const float* next = rows.data();
    for (std::size_t index = 0; index < situations.size(); ++index) {
      const float* start = std::exchange(next, next + (counts[index] * width));
      situations[index][list.offset] = static_cast<float>(counts[index]);
      situations[index].insert(situations[index].end(), start, next);
    }
  }

  const Input& file_;
  std::size_t rows_;
  std::map<std::string, Cursor> cursors_;
  std::map<std::string, std::unique_ptr<Columns>> lists_;
};

std::vector<Sample> next_samples(Columns& columns, const Schema& schema, std::size_t count) {
  const std::vector<double> times = columns.numbers<double>("samples/time", count);
  const std::vector<std::size_t> drivers = columns.indices("samples/driver", count, 2);
  const std::vector<std::size_t> corrections = columns.indices("samples/correction", count, 2);
  const Values rewards = columns.numbers<float>("samples/reward", count);
  const Values weights = columns.numbers<float>("samples/weight", count);
  std::vector<Values> seen = columns.situations("sensors/", schema, count);
  std::vector<Sample> samples;
  samples.reserve(count);
  for (std::size_t row = 0; row < count; ++row) {
    samples.push_back({times[row], std::move(seen[row]), Values(schema.action_size()),
                       static_cast<DrivenBy>(drivers[row]), corrections[row] == 1, rewards[row],
                       weights[row]});
  }
  for (const Actuator& actuator : schema.actuators())
    columns.scatter("actuators/", actuator, count,
                    [&](std::size_t row) { return samples[row].action.data(); });
  return samples;
}

void load_samples(const Input& file, const RecordingStream& recording, const PieceVisitor& visit) {
  const Schema& schema = recording.outline.schema;
  std::size_t unread = recording.sample_count();
  Columns columns(file, unread);
  std::vector<Sample> held;
  std::span<Sample> rest;
  for (std::size_t episode = 0; episode < recording.lengths.size(); ++episode) {
    double latest_time = -HUGE_VAL;
    for (std::size_t index = 0; index < recording.lengths[episode];) {
      if (rest.empty()) {
        held.clear();
        rest = held = next_samples(columns, schema, std::min(unread, samples_at_once(schema)));
        unread -= held.size();
      }
      const Piece piece{episode, index,
                        rest.first(std::min(rest.size(), recording.lengths[episode] - index))};
      rest = rest.subspan(piece.samples.size());
      for (const Sample& sample : piece.samples) {
        Status fits = check_sample(schema, sample);
        if (sample.time < std::exchange(latest_time, sample.time))
          fits = Error{"its time is earlier than the sample before"};
        if (!fits) {
          file.refuse(formatted("episode '{}', sample {}: {}", recording.outline.episodes[episode].id, index,
                                fits.error().message));
        }
        ++index;
      }
      visit(piece);
    }
  }
}

void load_episodes(const Input& file, RecordingStream& recording) {
  const std::size_t samples = rows_in(file, "samples/time");
  const std::vector<std::string> ids = file.texts("episodes/id");
  const std::vector<std::string> sources = texts(file, "episodes/recording", ids.size());
  Columns columns(file, ids.size());
  const std::vector<std::size_t> starts = columns.indices("episodes/start", ids.size(), samples + 1);
  const std::vector<std::size_t> endings = columns.indices("episodes/ending", ids.size(), 3);
  recording.lengths = columns.indices("episodes/length", ids.size(), samples + 1);
  std::size_t next = 0;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (starts[index] != next || next + recording.lengths[index] > samples)
      file.refuse("episode '" + ids[index] + "' does not fit the samples; the file was edited or is damaged");
    next += recording.lengths[index];
    recording.outline.episodes.push_back(
        {.id = ids[index], .recording = sources[index], .ending = static_cast<Ending>(endings[index])});
  }
  check_shape(file, "samples/time", next);
}

/// The episode that each row of a table is about.
std::vector<std::size_t> owners_in(const Input& file, const std::string& name, const Recording& outline) {
  const std::size_t rows = rows_in(file, name);
  return Columns(file, rows).indices(name, rows, outline.episodes.size());
}

void load_labels(const Input& file, Recording& outline) {
  std::vector<std::string> names = file.texts("labels/name");
  std::vector<std::string> values = texts(file, "labels/value", names.size());
  for (std::size_t row = 0; row < names.size(); ++row) outline.labels[names[row]] = values[row];
  const std::vector<std::size_t> owners = owners_in(file, "episode_labels/episode", outline);
  names = texts(file, "episode_labels/name", owners.size());
  values = texts(file, "episode_labels/value", owners.size());
  for (std::size_t row = 0; row < owners.size(); ++row)
    outline.episodes[owners[row]].labels[names[row]] = values[row];
}

void load_final_situations(const Input& file, Recording& outline) {
  const std::vector<std::size_t> owners = owners_in(file, "final/episode", outline);
  std::vector<Values> finals =
      Columns(file, owners.size()).situations("final/sensors/", outline.schema, owners.size());
  for (std::size_t row = 0; row < owners.size(); ++row)
    outline.episodes[owners[row]].final_situation = std::move(finals[row]);
}

}  // namespace

RecordingStream load_recording(const Input& file) {
  if (file.attribute(recording_mark) > recording_version) {
    file.refuse("the recording is of a newer version than this Understudy reads; upgrade it");
  }
  RecordingStream recording{
      {parse_schema(texts(file, "schema", 1)[0], file.path().string() + ": its schema")}};
  load_episodes(file, recording);
  load_labels(file, recording.outline);
  load_final_situations(file, recording.outline);
  recording.for_each_piece = [&file, recording](const PieceVisitor& visit) {
    load_samples(file, recording, visit);
  };
  return recording;
}

}  // namespace understudy::hdf5
