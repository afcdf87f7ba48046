#include "core/conform.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace understudy {
namespace {

bool may_be_missing(const Sensor& sensor) {
  return sensor.optional;
}

bool may_be_missing(const Actuator& /*actuator*/) {
  return false;
}

std::string describe(const Channel& channel) {
  return std::string(name_of(channel.kind)) + (channel.size > 1 ? " of " + std::to_string(channel.size) : "");
}

template <class T>
Status check_match(const std::vector<T>& had, const std::vector<T>& wanted, const std::string& role) {
  const std::vector<const T*> sources = namesakes(wanted, had);
  for (const T& channel : wanted) {
    const T* source = sources[&channel - wanted.data()];
    const std::string place = role + " '" + channel.name + "'";
    if (source == nullptr) {
      if (may_be_missing(channel)) continue;
      return Error{"the recording has no " + place, ErrorCode::other_schema};
    }
    if (source->kind != channel.kind || source->size != channel.size) {
      return Error{place + " is a " + describe(*source) + " in the recording, not a " + describe(channel),
                   ErrorCode::other_schema};
    }
    if constexpr (std::is_same_v<T, Sensor>) {
      if (Status match = check_match(source->fields, channel.fields, place + " field"); !match) return match;
    } else if (source->list != channel.list) {
      return Error{place + " targets '" + source->list + "' in the recording, not '" + channel.list + "'",
                   ErrorCode::other_schema};
    }
  }
  return {};
}

/// A category that `wanted` lacks gets an index past the end, which Recording::check then names.
template <class T>
void append(const std::vector<const T*>& sources, const std::vector<T>& wanted, ValueView values,
            Values& out) {
  for (const T& channel : wanted) {
    const T* source = sources[&channel - wanted.data()];
    if (source == nullptr) {
      out.insert(out.end(), channel.size, channel.kind == Kind::entities ? 0 : absent);
    } else if (channel.kind == Kind::category && !std::isnan(values[source->offset])) {
      const std::string& category = source->categories[static_cast<std::size_t>(values[source->offset])];
      out.push_back(
          static_cast<float>(std::ranges::find(channel.categories, category) - channel.categories.begin()));
    } else {
      std::ranges::copy(source->in(values), std::back_inserter(out));
    }
  }
}

/// Matches the sensors once, for any number of situations.
class SituationConverter {
 public:
  SituationConverter(const Schema& had, const Schema& wanted)
      : had_(had),
        wanted_(wanted.sensors()),
        sources_(namesakes(wanted_, had.sensors())),
        fields_(wanted_.size()) {
    for (std::size_t at = 0; at < wanted_.size(); ++at) {
      if (sources_[at] != nullptr) fields_[at] = namesakes(wanted_[at].fields, sources_[at]->fields);
    }
  }

  Values operator()(ValueView situation) const {
    Values out;
    append(sources_, wanted_, situation, out);
    for (std::size_t at = 0; at < wanted_.size(); ++at) {
      if (fields_[at].empty()) continue;
      const EntityRows rows = had_.rows(*sources_[at], situation);
      for (std::size_t row = 0; row < rows.size(); ++row)
        append(fields_[at], wanted_[at].fields, rows[row], out);
    }
    return out;
  }

 private:
  const Schema& had_;
  const std::vector<Sensor>& wanted_;
  std::vector<const Sensor*> sources_;
  std::vector<std::vector<const Sensor*>> fields_;
};

template <class T>
void add_categories(std::vector<T>& channels, const std::vector<T>& others) {
  const std::vector<const T*> twins = namesakes(channels, others);
  for (T& channel : channels) {
    const T* other = twins[&channel - channels.data()];
    if (other == nullptr || other->kind != channel.kind) continue;
    for (const std::string& category : other->categories) {
      if (std::ranges::count(channel.categories, category) == 0) channel.categories.push_back(category);
    }
    channel.numeric_categories = channel.numeric_categories && other->numeric_categories;
    if constexpr (std::is_same_v<T, Sensor>) {
      channel.optional = channel.optional || other->optional;
      add_categories(channel.fields, other->fields);
    }
  }
}

}  // namespace

Result<Recording> conform(Recording recording, const Schema& schema) {
  const Schema had = std::exchange(recording.schema, schema);
  if (had == schema) return recording;
  if (const Status match = check_match(had.sensors(), schema.sensors(), "sensor"); !match)
    return match.error();
  if (const Status match = check_match(had.actuators(), schema.actuators(), "actuator"); !match)
    return match.error();
  const SituationConverter converted(had, schema);
  const std::vector<const Actuator*> actuators = namesakes(schema.actuators(), had.actuators());
  for (Episode& episode : recording.episodes) {
    for (Sample& sample : episode.samples) {
      sample.situation = converted(sample.situation);
      append(actuators, schema.actuators(), std::exchange(sample.action, {}), sample.action);
    }
    if (!episode.final_situation.empty()) episode.final_situation = converted(episode.final_situation);
  }
  if (const Status fits = recording.check(); !fits) return fits.error();
  return recording;
}

Status merge(Recording& recording, Recording more) {
  SchemaSpec spec = recording.schema.spec();
  add_categories(spec.sensors, more.schema.sensors());
  add_categories(spec.actuators, more.schema.actuators());
  const Result<Schema> schema = Schema::make(std::move(spec));
  if (!schema) return schema.error();
  Result<Recording> added = conform(std::move(more), *schema);
  if (!added) return added.error();

  // New categories go last, so the episodes already here keep their values.
  recording.schema = *schema;
  std::erase_if(recording.labels, [&](const auto& label) {
    const auto other = added->labels.find(label.first);
    return other != added->labels.end() && other->second != label.second;
  });
  std::ranges::move(added->episodes, std::back_inserter(recording.episodes));
  return {};
}

}  // namespace understudy
