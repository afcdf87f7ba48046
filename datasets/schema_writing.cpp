// A schema as JSON, and as the TOML that has the same keys.
#include <algorithm>

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "datasets/json.hpp"
#include "datasets/schema_file.hpp"

namespace understudy {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson channel_json(const Channel& channel) {
  OrderedJson json{{"name", channel.name}, {"kind", name_of(channel.kind)}};
  if (channel.sized()) json["size"] = channel.size;
  const auto spelled_as_number = [](const std::string& name) {
    const std::optional<double> number = parse_number(name);
    return number && number_text(*number) == name;
  };
  const bool numbers = channel.numeric_categories && !channel.categories.empty() &&
                       std::ranges::all_of(channel.categories, spelled_as_number);
  for (const std::string& name : channel.categories)
    json["categories"].push_back(numbers ? OrderedJson::parse(name) : OrderedJson(name));
  if (channel.numeric_categories && !numbers) json["numeric"] = true;
  return json;
}

OrderedJson sensor_json(const Sensor& sensor) {
  OrderedJson json = channel_json(sensor);
  if (sensor.optional) json["optional"] = true;
  if (sensor.anchor) json["anchor"] = true;
  if (sensor.nearest != Sensor{}.nearest) json["nearest"] = sensor.nearest;
  for (const Sensor& field : sensor.fields) json["fields"].push_back(sensor_json(field));
  return json;
}

OrderedJson actuator_json(const Actuator& actuator) {
  OrderedJson json = channel_json(actuator);
  if (!actuator.list.empty()) json["list"] = actuator.list;
  if (!actuator.available_when.empty()) json["available_when"] = actuator.available_when;
  if (!actuator.moves.empty()) json["moves"] = actuator.moves;
  if (actuator.tolerance != 0) json["tolerance"] = widened(actuator.tolerance);
  const float usual = actuator.kind == Kind::point ? absent : actuator.kind == Kind::target ? no_target : 0;
  if (same_values(actuator.rest, Values(actuator.size, usual))) return json;
  if (actuator.kind == Kind::category) {
    const OrderedJson category = json["categories"][static_cast<std::size_t>(actuator.rest[0])];
    json["rest"] = category;
  } else if (actuator.kind == Kind::button) {
    json["rest"] = true;
  } else {
    for (const float value : actuator.rest) json["rest"].push_back(widened(value));
  }
  return json;
}

/// JSON's strings, numbers and arrays are TOML's too; only objects need another spelling.
void append_toml(const OrderedJson& object, const std::string& prefix, std::string& text) {
  const auto is_tables = [](const OrderedJson& value) {
    return value.is_array() && !value.empty() && value[0].is_object();
  };
  for (const auto& [key, value] : object.items()) {
    if (!value.is_object() && !is_tables(value))
      text.append(key).append(" = ").append(value.dump()).append("\n");
  }
  for (const auto& [key, value] : object.items()) {
    const std::string name = prefix + key;
    if (value.is_object()) append_toml(value, name + ".", text.append("\n[" + name + "]\n"));
    if (!is_tables(value)) continue;
    for (const OrderedJson& item : value) append_toml(item, name + ".", text.append("\n[[" + name + "]]\n"));
  }
}

}  // namespace

OrderedJson schema_json(const Schema& schema) {
  const SchemaSpec& spec = schema.spec();
  OrderedJson json{{"version", schema_version}};
  if (!spec.origin.empty()) json["origin"] = spec.origin;
  if (!spec.zoom.empty()) json["zoom"] = spec.zoom;
  for (const Sensor& sensor : spec.sensors) json["sensors"].push_back(sensor_json(sensor));
  for (const Actuator& actuator : spec.actuators) json["actuators"].push_back(actuator_json(actuator));
  if (spec.mirror) {
    json["mirror"] = {{"axis", spec.mirror->axis},
                      {"about", widened(spec.mirror->about)},
                      {"negate", spec.mirror->negate},
                      {"swap", spec.mirror->swap}};
  }
  return json;
}

std::string schema_toml(const Schema& schema) {
  std::string text;
  append_toml(schema_json(schema), "", text);
  return text;
}

}  // namespace understudy
