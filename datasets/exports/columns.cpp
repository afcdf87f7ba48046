#include "datasets/exports/columns.hpp"

#include <algorithm>

#include "common/refusal.hpp"

namespace understudy::exports {
namespace {

/// `find` gives the values that the channel lies in, or none.
void add_columns(const Channel& channel, const std::string& name, bool optional,
                 const std::function<ValueView(ValueView)>& find, std::vector<Column>& columns) {
  for (std::uint32_t part = 0; part < channel.size; ++part) {
    const auto read = [find, at = channel.offset + part](ValueView values) {
      const ValueView own = find(values);
      return own.empty() ? absent : own[at];
    };
    columns.push_back({channel.sized() ? formatted("{}[{}]", name, part) : name, &channel, read,
                       optional && part == 0 ? name + " is present" : ""});
  }
}

std::size_t most_entities(const Recording& recording, const Sensor& list) {
  float most = 1;
  for (const Episode& episode : recording.episodes) {
    for (const Sample& sample : episode.samples) most = std::max(most, sample.situation[list.offset]);
    if (!episode.final_situation.empty()) most = std::max(most, episode.final_situation[list.offset]);
  }
  return static_cast<std::size_t>(most);
}

}  // namespace

std::vector<Column> sensor_columns(const Recording& recording) {
  const Schema& schema = recording.schema;
  std::vector<Column> columns;
  for (const Sensor& sensor : schema.sensors()) {
    if (sensor.kind != Kind::entities) {
      add_columns(sensor, sensor.name, sensor.optional, std::identity{}, columns);
      continue;
    }
    for (std::size_t entity = 0, count = most_entities(recording, sensor); entity < count; ++entity) {
      const auto find = [&schema, &sensor, entity](ValueView situation) {
        const EntityRows rows = schema.rows(sensor, situation);
        return entity < rows.size() ? rows[entity] : ValueView{};
      };
      for (const Sensor& field : sensor.fields) {
        add_columns(field, formatted("{}[{}].{}", sensor.name, entity, field.name),
                    field.optional || &field == sensor.fields.data(), find, columns);
      }
      if (columns.size() > Schema::max_values)
        throw Refusal("the list '" + sensor.name + "' would need over 100000 columns");
    }
  }
  return columns;
}

std::vector<Column> actuator_columns(const Schema& schema) {
  std::vector<Column> columns;
  for (const Actuator& actuator : schema.actuators())
    add_columns(actuator, actuator.name, actuator.kind == Kind::point, std::identity{}, columns);
  return columns;
}

}  // namespace understudy::exports
