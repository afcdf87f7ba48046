#include "learner/perceive/spots.hpp"

#include <map>
#include <numbers>

#include "learner/portable.hpp"

namespace understudy::learner {
namespace {

Spot spot_of(const Channel& channel, std::uint32_t second_axis) {
  const auto first = static_cast<std::int32_t>(channel.offset);
  return {first, first + static_cast<std::int32_t>(std::min(second_axis, channel.size - 1))};
}

/// The numbers whose names differ only in an x against a y, or failing that a z.
template <class T>
[[gnu::cold]] std::vector<NamedSpot> paired_numbers(const std::vector<T>& channels) {
  std::map<std::string_view, std::int32_t> offsets;
  for (const T& channel : channels) {
    if (channel.kind == Kind::number) offsets.emplace(channel.name, channel.offset);
  }
  std::vector<NamedSpot> pairs;
  for (std::uint32_t index = 0; index < channels.size(); ++index) {
    std::string name = channels[index].name;
    const std::size_t at = name.find_last_of("xX");
    if (at == std::string::npos || channels[index].kind != Kind::number) continue;
    for (const int step : {1, 2}) {
      name[at] = static_cast<char>(channels[index].name[at] + step);
      const auto twin = offsets.find(name);
      if (twin == offsets.end()) continue;
      pairs.push_back({{static_cast<std::int32_t>(channels[index].offset), twin->second},
                       "(" + channels[index].name + ", " + name + ")",
                       index});
      break;
    }
  }
  return pairs;
}

}  // namespace

Vec Spot::direction_of(float angle) const {
  const float radians = angle / turn * 2 * std::numbers::pi_v<float>;
  const auto [cosine, sine] = portable::direction(radians);
  return {cosine, sine};
}

[[gnu::cold]] Spots Spots::of(const Schema& schema, std::uint32_t second_axis) {
  Spots spots{.places = {{.name = "the origin"}}};
  for (std::uint32_t index = 0; index < schema.sensors().size(); ++index) {
    const Sensor& sensor = schema.sensors()[index];
    if (sensor.kind == Kind::entities && place_field(sensor) != nullptr) spots.lists.push_back(index);
    if (sensor.kind != Kind::vector) continue;
    NamedSpot& spot = sensor.name == schema.spec().origin ? spots.places[0]
                      : sensor.anchor                     ? spots.places.emplace_back()
                                                          : spots.vectors.emplace_back();
    spot = {spot_of(sensor, second_axis), sensor.name, index};
  }
  for (const NamedSpot& pair : paired_numbers(schema.sensors())) {
    spots.places.push_back(pair);
    spots.vectors.push_back(pair);
  }
  spots.aims = paired_numbers(schema.actuators());
  for (std::uint32_t index = 0; index < schema.actuators().size(); ++index) {
    const Actuator& actuator = schema.actuators()[index];
    if (actuator.size == 2) spots.aims.push_back({spot_of(actuator, 1), actuator.name, index});
  }
  return spots;
}

void Surroundings::look_up(std::uint32_t list, Known& known) const {
  const Sensor& sensor = schema_.sensors()[list];
  const EntityRows rows = schema_.rows(sensor, situation_);
  const Sensor& field = *place_field(sensor);
  const Spot place = rows.size() > 0 ? spot_of(field, second_axis_) : Spot{0, 0};
  known.list = list;
  known.anchored = field.anchor;
  known.crowd.x_ = rows.values.data() + place.x;
  known.crowd.y_ = rows.values.data() + place.y;
  known.crowd.size_ = rows.size();
  known.crowd.step_ = rows.row_size;
}

const Sensor* place_field(const Sensor& list) {
  const Sensor* vector = nullptr;
  for (const Sensor& field : list.fields) {
    if (field.anchor) return &field;
    if (field.kind == Kind::vector && vector == nullptr) vector = &field;
  }
  return vector;
}

}  // namespace understudy::learner
