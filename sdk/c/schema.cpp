
#include <algorithm>

#include "sdk/c/boundary.hpp"

namespace understudy::c {
namespace {

static_assert(static_cast<Kind>(US_NUMBER) == Kind::number && static_cast<Kind>(US_TARGET) == Kind::target);

void describe(Channel& channel, const auto& declared) {
  channel.name = text(declared.name);
  if (static_cast<unsigned>(declared.kind) > US_MOVEMENT)
    refuse({"'" + channel.name + "' is of an unknown kind"});
  channel.kind = declared.kind == US_POSITION || declared.kind == US_MOVEMENT ? Kind::vector
                 : declared.kind == US_ANGLE                                  ? Kind::angle
                 : declared.kind == US_DEGREES ? Kind::degrees
                                               : static_cast<Kind>(declared.kind);
  const bool flat = channel.kind == Kind::vector || channel.kind == Kind::point;
  channel.size = declared.size > 0 ? declared.size : flat ? 2 : 1;
  channel.categories = names(declared.categories);
}

void add_sensor(const us_sensor& declared, std::vector<Sensor>& sensors) {
  Sensor sensor;
  describe(sensor, declared);
  sensor.anchor = declared.kind == US_POSITION;
  sensor.optional = declared.optional != 0;
  if (declared.nearest > 0) sensor.nearest = declared.nearest;
  const std::string list(text(declared.field_of));
  if (list.empty()) return sensors.push_back(std::move(sensor));
  const auto owner = std::ranges::find(sensors, list, &Sensor::name);
  if (owner == sensors.end())
    refuse({"'" + sensor.name + "' is a field of '" + list + "', which must be declared before it"});
  owner->fields.push_back(std::move(sensor));
}

Actuator actuator_of(const us_actuator& declared, const std::string& origin) {
  Actuator actuator;
  describe(actuator, declared);
  if (declared.kind == US_POSITION)
    refuse({"actuator '" + actuator.name + "' cannot be a US_POSITION; use US_POINT"});
  if (declared.kind == US_MOVEMENT) {
    if (origin.empty())
      refuse({"actuator '" + actuator.name + "' moves the origin, so the schema needs one"});
    actuator.moves = origin;
  }
  actuator.list = text(declared.list);
  actuator.available_when = text(declared.when);
  actuator.tolerance = declared.tolerance;
  return actuator;
}

Symmetry symmetry_of(const us_mirror& declared) {
  Symmetry symmetry{declared.axis, declared.about, names(declared.negate), {}};
  const std::vector<std::string> swapped = names(declared.swap);
  if (swapped.size() % 2 != 0) refuse({"the mirror's swap needs names in pairs"});
  for (std::size_t at = 0; at < swapped.size(); at += 2)
    symmetry.swap.emplace_back(swapped[at], swapped[at + 1]);
  return symmetry;
}

}  // namespace

std::vector<std::string> names(const char* list) {
  std::vector<std::string> parts;
  if (text(list).empty()) return parts;
  parts.emplace_back();
  for (const char letter : text(list))
    letter == '|' ? void(parts.emplace_back()) : parts.back().push_back(letter);
  return parts;
}

Schema schema_of(const us_schema& declared) {
  SchemaSpec spec{.origin = std::string(text(declared.origin)), .zoom = names(declared.zoom)};
  for (const us_sensor& sensor : std::span(given(declared.sensors, "sensors"), declared.sensor_count))
    add_sensor(sensor, spec.sensors);
  for (const us_actuator& actuator :
       std::span(given(declared.actuators, "actuators"), declared.actuator_count))
    spec.actuators.push_back(actuator_of(actuator, spec.origin));
  if (declared.mirror != nullptr) spec.mirror = symmetry_of(*declared.mirror);
  return require(Schema::make(std::move(spec)));
}

}  // namespace understudy::c
