// The declarations that a schema is made of.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/schema.hpp"

namespace understudy {
namespace {

template <class T>
T declare(std::string name, Kind kind, std::uint32_t size = 1, std::vector<std::string> categories = {}) {
  T channel;
  channel.name = std::move(name);
  channel.kind = kind;
  channel.size = size;
  channel.categories = std::move(categories);
  return channel;
}

}  // namespace

std::string_view name_of(Kind kind) {
  constexpr std::array names{"number", "category", "vector", "flag",  "array",  "entities",
                             "button", "point",    "target", "angle", "degrees"};
  const auto index = static_cast<std::size_t>(kind);
  return index < names.size() ? names[index] : "unknown kind";
}

bool same_values(ValueView a, ValueView b) {
  return std::ranges::equal(a, b,
                            [](float x, float y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

Sensor Sensor::number(std::string name) {
  return declare<Sensor>(std::move(name), Kind::number);
}

Sensor Sensor::angle(std::string name) {
  return declare<Sensor>(std::move(name), Kind::angle);
}

Sensor Sensor::degrees(std::string name) {
  return declare<Sensor>(std::move(name), Kind::degrees);
}

Sensor Sensor::flag(std::string name) {
  return declare<Sensor>(std::move(name), Kind::flag);
}

Sensor Sensor::category(std::string name, std::vector<std::string> categories) {
  return declare<Sensor>(std::move(name), Kind::category, 1, std::move(categories));
}

Sensor Sensor::vector(std::string name, std::uint32_t size) {
  return declare<Sensor>(std::move(name), Kind::vector, size);
}

Sensor Sensor::position(std::string name, std::uint32_t size) {
  Sensor sensor = vector(std::move(name), size);
  sensor.anchor = true;
  return sensor;
}

Sensor Sensor::array(std::string name, std::uint32_t size) {
  return declare<Sensor>(std::move(name), Kind::array, size);
}

Sensor Sensor::entities(std::string name, std::vector<Sensor> fields, std::uint32_t nearest) {
  auto sensor = declare<Sensor>(std::move(name), Kind::entities);
  sensor.fields = std::move(fields);
  sensor.nearest = nearest;
  return sensor;
}

Sensor Sensor::made_optional() && {
  optional = true;
  return std::move(*this);
}

Actuator Actuator::button(std::string name) {
  return declare<Actuator>(std::move(name), Kind::button);
}

Actuator Actuator::category(std::string name, std::vector<std::string> categories) {
  return declare<Actuator>(std::move(name), Kind::category, 1, std::move(categories));
}

Actuator Actuator::number(std::string name) {
  return declare<Actuator>(std::move(name), Kind::number);
}

Actuator Actuator::angle(std::string name) {
  return declare<Actuator>(std::move(name), Kind::angle);
}

Actuator Actuator::degrees(std::string name) {
  return declare<Actuator>(std::move(name), Kind::degrees);
}

Actuator Actuator::vector(std::string name, std::uint32_t size) {
  return declare<Actuator>(std::move(name), Kind::vector, size);
}

Actuator Actuator::point(std::string name, std::uint32_t size) {
  return declare<Actuator>(std::move(name), Kind::point, size);
}

Actuator Actuator::target(std::string name, std::string list) {
  auto actuator = declare<Actuator>(std::move(name), Kind::target);
  actuator.list = std::move(list);
  return actuator;
}

Actuator Actuator::when(std::string flag) && {
  available_when = std::move(flag);
  return std::move(*this);
}

Actuator Actuator::within(float distance) && {
  tolerance = distance;
  return std::move(*this);
}

Actuator Actuator::moving(std::string position) && {
  moves = std::move(position);
  return std::move(*this);
}

bool Actuator::operator==(const Actuator& other) const {
  return Channel::operator==(other) && list == other.list && available_when == other.available_when &&
         tolerance == other.tolerance && same_values(rest, other.rest) && moves == other.moves;
}

}  // namespace understudy
