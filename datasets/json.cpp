// Situations and actions as JSON.
#include "datasets/json.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "datasets/categories.hpp"

namespace understudy {
namespace {

using Json = nlohmann::json;

constexpr int max_array_depth = 8;

[[noreturn]] void refuse(const std::string& place, const std::string& wanted, const Json& given) {
  const std::string found = given.is_array() ? "an array of " + std::to_string(given.size())
                            : given.is_object()
                                ? "an object"
                                : in_quotes(given.is_string() ? given.get<std::string>() : given.dump());
  throw Refusal(place + " must be " + wanted + ", not " + found);
}

/// Nested arrays, such as a grid, are taken row by row.
bool append_numbers(const Json& value, Values& values, int depth = 0) {
  if (value.is_boolean()) values.push_back(value.get<bool>() ? 1 : 0);
  if (value.is_number()) values.push_back(value.get<float>());
  if (!value.is_array()) return value.is_boolean() || value.is_number();
  return depth < max_array_depth &&
         std::all_of(
             value.begin(), value.end(),
             [&](const Json& item) { return append_numbers(item, values, depth + 1); });
}

void append_value(const Channel& sensor, const Json& value, const std::string& place, Values& values) {
  const std::size_t start = values.size();
  if (sensor.kind == Kind::category) {
    std::optional<float> index;
    if (value.is_primitive())
      index = find_category(sensor, value.is_string() ? value.get<std::string>() : value.dump());
    if (!index) refuse(place, "one of " + listed(sensor.categories, 20), value);
    values.push_back(*index);
  } else if (sensor.kind == Kind::flag || sensor.kind == Kind::button) {
    if (!(value.is_boolean() || value == 0 || value == 1)) refuse(place, "true or false", value);
    append_numbers(value, values);
  } else if (!append_numbers(value, values) || values.size() - start != sensor.size) {
    refuse(place, sensor.size == 1 ? "a number" : "an array of " + counted(sensor.size, "number"), value);
  }
}

[[noreturn]] void refuse_unknown(const std::vector<Sensor>& sensors, Json object, const std::string& role) {
  std::vector<std::string> names;
  for (const Sensor& sensor : sensors) object.erase(names.emplace_back(sensor.name));
  throw Refusal(role + " " + in_quotes(object.begin().key()) + " is not in the schema, which has " +
                listed(names, 30));
}

/// Appends each sensor's values, and to `rows` those of the entities in its lists.
void append_sensors(const std::vector<Sensor>& sensors, const Json& object, const std::string& role,
                    Values& values, Values& rows) {
  const auto is_given = [&](const Sensor& sensor) { return object.contains(sensor.name); };
  if (std::ranges::count_if(sensors, is_given) != std::ssize(object)) refuse_unknown(sensors, object, role);
  for (const Sensor& sensor : sensors) {
    const std::string place = role + " '" + sensor.name + "'";
    const auto value = object.find(sensor.name);
    if (value == object.end() || value->is_null()) {
      if (!sensor.optional) throw Refusal(place + " is missing");
      values.insert(values.end(), sensor.size, sensor.kind == Kind::entities ? 0 : absent);
    } else if (sensor.kind != Kind::entities) {
      append_value(sensor, *value, place, values);
    } else {
      if (!value->is_array()) refuse(place, "an array of objects", *value);
      values.push_back(static_cast<float>(value->size()));
      for (std::size_t index = 0; const Json& entity : *value) {
        const std::string entity_place = place + ", entity " + std::to_string(index++);
        if (!entity.is_object()) refuse(entity_place, "an object", entity);
        append_sensors(sensor.fields, entity, entity_place + ": field", rows, rows);
      }
    }
  }
}

Json category_json(const Channel& channel, std::size_t index) {
  const std::string& name = channel.categories.at(index);
  const std::optional<double> number = channel.numeric_categories ? parse_number(name) : std::nullopt;
  return number ? Json::parse(number_text(*number)) : Json(name);
}

Json channels_json(const auto& channels, ValueView values) {
  Json object = Json::object();
  for (const Channel& channel : channels) object[channel.name] = value_json(channel, channel.in(values));
  return object;
}

/// Before any is built. The library's own hook for this takes quadratic time on a list of objects.
void check_limits(std::string_view text) {
  int depth = 0;
  std::size_t commas = 0;  // Since the last bracket.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
    } else if (letter == '[' || letter == '{' || letter == ']' || letter == '}') {
      depth += letter == '[' || letter == '{' ? 1 : -1;
      if (depth > 2 * max_array_depth) throw Refusal("the JSON is nested too deeply");
      commas = 0;
    } else if (letter == ',' && ++commas >= Schema::max_values) {
      throw Refusal("a list in the JSON passes the limit of " + counted(Schema::max_values, "value"));
    }
  }
}

}  // namespace

Json parse_json(std::string_view text) {
  check_limits(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& fault) {
    const std::string_view message = fault.what();
    throw Refusal("it is not JSON: " + std::string(message.substr(message.find(' ') + 1, 200)));
  }
}

Json value_json(const Channel& channel, ValueView values) {
  if (std::isnan(values[0])) return nullptr;
  switch (channel.kind) {
    case Kind::flag:
    case Kind::button:
      return values[0] != 0;
    case Kind::category:
      return category_json(channel, static_cast<std::size_t>(values[0]));
    case Kind::target:
      return values[0] == no_target ? Json() : Json(std::llround(values[0]));
    case Kind::number:
    case Kind::angle:
    case Kind::degrees:
      return widened(values[0]);
    default:
      Json numbers = Json::array();
      for (const float value : values) numbers.push_back(widened(value));
      return numbers;
  }
}

Json situation_json(const Schema& schema, ValueView situation) {
  Json object = channels_json(schema.sensors(), situation);
  for (const Sensor& list : schema.sensors()) {
    if (list.kind != Kind::entities) continue;
    const EntityRows rows = schema.rows(list, situation);
    Json& entities = object[list.name] = Json::array();
    for (std::size_t row = 0; row < rows.size(); ++row)
      entities.push_back(channels_json(list.fields, rows[row]));
  }
  return object;
}

void read_action(const Json& actuators, Action& action) {
  action.clear();
  if (!actuators.is_object()) refuse("the action", "an object of actuators and their values", actuators);
  for (const auto& [name, value] : actuators.items()) {
    const Actuator* actuator = action.schema().actuator(name);
    if (actuator == nullptr) throw Refusal("actuator " + in_quotes(name) + " is not in the schema");
    if (value.is_null()) continue;
    Values values;
    append_value(*actuator, value, "actuator '" + name + "'", values);
    action.set(name, values);
  }
}

void read_situation(const Json& sensors, Situation& situation) {
  situation.clear();
  if (!sensors.is_object()) refuse("the situation", "an object of sensors and their values", sensors);
  Values values;
  Values rows;
  append_sensors(situation.schema().sensors(), sensors, "sensor", values, rows);
  values.insert(values.end(), rows.begin(), rows.end());
  must(situation.schema().check_situation(values));
  situation.assign(values);
}

Json action_json(const Schema& schema, ValueView action) {
  return channels_json(schema.actuators(), action);
}

Json action_json(const Action& action) {
  return action_json(action.schema(), action.values());
}

}  // namespace understudy
