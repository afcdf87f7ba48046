#include "core/schema.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/archive.hpp"
#include "core/mask.hpp"
#include "core/mirror.hpp"
#include "core/schema_layout.hpp"

namespace understudy {
namespace {

Error fault(std::string_view role, const Channel& channel, const std::string& cause) {
  return {std::string(role) + " '" + channel.name + "' " + cause};
}

Error misreading(const Sensor& sensor, const std::string& cause) {
  return {fault("sensor", sensor, cause).message, ErrorCode::bad_situation};
}

Error misuse(const Actuator& actuator, const std::string& cause) {
  return {fault("actuator", actuator, cause).message, ErrorCode::bad_action};
}

template <class T>
const T* found_by(ChannelHandle<T> handle, const std::vector<T>& channels, std::uint32_t checksum) {
  return handle.schema == checksum && handle.number - 1 < channels.size() ? &channels[handle.number - 1]
                                                                          : nullptr;
}

/// What is wrong with one channel's values, or nullptr.
const char* flaw(const Channel& channel, ValueView values, bool may_be_absent) {
  if (std::ranges::all_of(values, [](float value) { return std::isnan(value); })) {
    return may_be_absent ? nullptr : "has no value";
  }
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) return "is not finite";
  if ((channel.kind == Kind::flag || channel.kind == Kind::button) && !is_index(values[0], 2)) {
    return "must be 0 or 1";
  }
  if (channel.kind == Kind::category && !is_index(values[0], channel.categories.size())) {
    return "is not one of its categories";
  }
  return nullptr;
}

/// Checks what sensors and actuators share, and gives each its offset.
template <class T>
Status lay_out(std::vector<T>& channels, std::string_view role, std::initializer_list<Kind> kinds) {
  std::set<std::string_view> names;
  std::uint32_t offset = 0;
  for (T& channel : channels) {
    if (channel.name.empty()) return Error{"every " + std::string(role) + " needs a name"};
    if (!names.insert(channel.name).second) return fault(role, channel, "is declared twice");
    if (std::ranges::find(kinds, channel.kind) == kinds.end()) {
      return fault(role, channel, "cannot be of kind " + std::string(name_of(channel.kind)));
    }
    if (channel.size == 0 || (!channel.sized() && channel.size != 1))
      return fault(role, channel, "has the wrong size");
    if (channel.size > Schema::max_values - offset || channel.categories.size() > Schema::max_values) {
      return fault(role, channel, "passes the limit of " + std::to_string(Schema::max_values) + " values");
    }
    if ((channel.kind == Kind::category) == channel.categories.empty()) {
      return fault(role, channel, "must list categories if it is a category, and only then");
    }
    if (std::set(channel.categories.begin(), channel.categories.end()).size() != channel.categories.size()) {
      return fault(role, channel, "lists a category twice");
    }
    channel.offset = offset;
    offset += channel.size;
  }
  return {};
}

Status lay_out_sensors(std::vector<Sensor>& sensors, bool nested) {
  using enum Kind;
  const std::string_view role = nested ? "field" : "sensor";
  if (Status laid = lay_out(sensors, role, {number, flag, category, vector, array, entities, angle, degrees});
      !laid)
    return laid;
  std::size_t in_nearest_rows = 0;
  for (Sensor& sensor : sensors) {
    if (sensor.kind == vector && sensor.size != 2 && sensor.size != 3) {
      return fault(role, sensor, "is a vector, so its size must be 2 or 3; use an array for other sizes");
    }
    if (sensor.anchor && sensor.kind != vector)
      return fault(role, sensor, "must be a vector to be an anchor");
    if ((sensor.kind == entities) == sensor.fields.empty()) {
      return fault(role, sensor, "must have fields if it is an entity list, and only then");
    }
    if (sensor.kind != entities) continue;
    if (nested) return fault(role, sensor, "is a list inside a list");
    if (sensor.nearest > 64) return fault(role, sensor, "may tell at most the 64 nearest entities apart");
    if (Status laid = lay_out_sensors(sensor.fields, true); !laid) {
      return fault(role, sensor, "has a fault: " + laid.error().message);
    }
    in_nearest_rows += std::size_t{std::max(sensor.nearest, 1U)} * sensor.row_size();
    if (in_nearest_rows > Schema::max_values) {
      return fault(role, sensor,
                   "passes the limit of " + std::to_string(Schema::max_values) +
                       " values in the nearest entities of all lists");
    }
  }
  return {};
}

Status lay_out_actuators(SchemaSpec& spec) {
  using enum Kind;
  if (Status laid = lay_out(spec.actuators, "actuator",
                            {button, category, number, vector, point, target, angle, degrees});
      !laid) {
    return laid;
  }
  const auto names_a = [&](Kind kind, const std::string& name) {
    const Sensor* sensor = find_named(spec.sensors, name);
    return sensor != nullptr && sensor->kind == kind;
  };
  bool any_moves = false;
  for (Actuator& actuator : spec.actuators) {
    const auto refuse = [&](const std::string& cause) { return fault("actuator", actuator, cause); };
    if (actuator.kind == point && actuator.size != 2 && actuator.size != 3) return refuse("must be 2D or 3D");
    if (actuator.kind == target && !names_a(entities, actuator.list)) {
      return refuse("targets '" + actuator.list + "', which is not an entity list");
    }
    if (!actuator.available_when.empty() && !names_a(flag, actuator.available_when)) {
      return refuse("is available when '" + actuator.available_when + "', which is not a flag sensor");
    }
    if (!actuator.moves.empty()) {
      const Sensor* moved = find_named(spec.sensors, actuator.moves);
      if (moved == nullptr || !moved->anchor || moved->optional)
        return refuse("moves '" + actuator.moves + "', which must be an anchor sensor that is not optional");
      if (actuator.kind != vector || actuator.size != moved->size)
        return refuse("must be a vector of the same size as the position that it moves");
      if (std::exchange(any_moves, true)) return refuse("moves a position, which only one actuator may do");
    }
    if (!(actuator.tolerance >= 0) || std::isinf(actuator.tolerance))
      return refuse("needs a tolerance of 0 or more");
    if (actuator.rest.empty()) {
      actuator.rest.assign(actuator.size, actuator.kind == point    ? absent
                                          : actuator.kind == target ? no_target
                                                                    : 0);
    }
    if (actuator.rest.size() != actuator.size ||
        flaw(actuator, actuator.rest, actuator.kind == point) != nullptr ||
        (actuator.kind == target && actuator.rest[0] != no_target)) {
      return refuse("has a rest value that it cannot take");
    }
  }
  return {};
}

}  // namespace

Schema::Schema() : Schema(SchemaSpec{}) {}

Schema::Schema(SchemaSpec checked) {
  const auto layout = std::make_shared<Layout>();
  layout->spec = std::move(checked);
  spec_ = {layout, &layout->spec};
  layout_ = layout.get();
  const std::string bytes = serialised(spec());
  layout->checksum = crc32(bytes);
  layout->hash = std::hash<std::string>{}(bytes);
  layout->fixed_size = sensors().empty() ? 0 : sensors().back().offset + sensors().back().size;
  const auto wholes_of = [](const std::vector<Sensor>& sensors) {
    std::vector<Layout::Whole> wholes;
    for (const Sensor& sensor : sensors) {
      const std::size_t count = sensor.kind == Kind::flag       ? 2
                                : sensor.kind == Kind::entities ? max_values
                                                                : sensor.categories.size();
      if (count > 0) wholes.push_back({sensor.offset, static_cast<std::uint32_t>(count)});
    }
    return wholes;
  };
  layout->wholes = wholes_of(sensors());
  std::vector<const Channel*> all_sensors, masks, all_actuators;
  for (const Sensor& each : sensors()) {
    all_sensors.push_back(&each);
    if (each.kind == Kind::array && each.name.ends_with(mask_ending)) masks.push_back(&each);
    if (each.kind == Kind::entities)
      layout->lists.push_back({each.offset, each.row_size(), wholes_of(each.fields)});
  }
  layout->sensors = ChannelsByName(all_sensors);
  layout->masks = ChannelsByName(masks, mask_ending.size());
  layout->gates.resize(action_size());
  for (const Actuator& actuator : actuators()) {
    all_actuators.push_back(&actuator);
    layout->gates[actuator.offset] = sensor(actuator.available_when);
  }
  layout->actuators = ChannelsByName(all_actuators);
}

Result<Schema> Schema::make(SchemaSpec spec) {
  if (spec.sensors.empty() || spec.actuators.empty()) return Error{"a schema needs a sensor and an actuator"};
  if (Status laid = lay_out_sensors(spec.sensors, false); !laid) return laid.error();
  if (Status laid = lay_out_actuators(spec); !laid) return laid.error();
  if (!spec.origin.empty()) {
    const Sensor* origin = find_named(spec.sensors, spec.origin);
    if (origin == nullptr || !origin->anchor || origin->optional) {
      return Error{"the origin '" + spec.origin + "' must be an anchor sensor that is not optional"};
    }
  }
  for (const std::string& name : spec.zoom) {
    const Sensor* sensor = find_named(spec.sensors, name);
    if (sensor == nullptr || (sensor->kind != Kind::flag && sensor->kind != Kind::category)) {
      return Error{"the zoom level '" + name + "' must be a flag or category sensor"};
    }
  }
  Schema schema(std::move(spec));
  if (schema.spec().mirror) {
    if (const Result<Mirror> mirror = Mirror::of(schema); !mirror) return mirror.error();
  }
  return schema;
}

const Sensor* Schema::sensor(std::string_view name) const {
  return static_cast<const Sensor*>(layout_->sensors[name]);
}

const Actuator* Schema::actuator(std::string_view name) const {
  return static_cast<const Actuator*>(layout_->actuators[name]);
}

const Sensor* Schema::sensor(SensorHandle handle) const {
  return found_by(handle, spec_->sensors, layout_->checksum);
}

const Actuator* Schema::actuator(ActuatorHandle handle) const {
  return found_by(handle, spec_->actuators, layout_->checksum);
}

Result<SensorHandle> Schema::sensor_handle(std::string_view name) const {
  const Sensor* found = sensor(name);
  if (found == nullptr) return Error{"sensor '" + std::string(name) + "' is not in the schema"};
  return SensorHandle{checksum(), static_cast<std::uint32_t>(found - sensors().data() + 1)};
}

Result<ActuatorHandle> Schema::actuator_handle(std::string_view name) const {
  const Actuator* found = actuator(name);
  if (found == nullptr) return Error{"actuator '" + std::string(name) + "' is not in the schema"};
  return ActuatorHandle{checksum(), static_cast<std::uint32_t>(found - actuators().data() + 1)};
}

const Sensor* Schema::mask(std::string_view actuator) const {
  return static_cast<const Sensor*>(layout_->masks[actuator]);
}

const Actuator* Schema::mover() const {
  for (const Actuator& actuator : actuators()) {
    if (!actuator.moves.empty()) return &actuator;
  }
  return nullptr;
}

std::uint32_t Schema::checksum() const {
  return layout_->checksum;
}

std::size_t Schema::action_size() const {
  return actuators().empty() ? 0 : actuators().back().offset + actuators().back().size;
}

Values Schema::rest_action() const {
  Values action;
  for (const Actuator& actuator : actuators())
    action.insert(action.end(), actuator.rest.begin(), actuator.rest.end());
  return action;
}

Status Schema::check_situation(ValueView situation) const {
  const auto wrong_count = [&](std::size_t expected) {
    return Error{"the situation has " + std::to_string(situation.size()) + " values where the schema needs " +
                     std::to_string(expected),
                 ErrorCode::bad_situation};
  };
  std::size_t expected = fixed_size();
  if (situation.size() < expected) return wrong_count(expected);
  if (layout_->plainly_fits(situation)) return {};
  for (const Sensor& sensor : sensors()) {
    if (sensor.kind != Kind::entities) {
      if (const char* cause = flaw(sensor, sensor.in(situation), sensor.optional))
        return misreading(sensor, cause);
      continue;
    }
    if (!is_index(situation[sensor.offset], max_values)) return misreading(sensor, "has no valid count");
    expected += static_cast<std::size_t>(situation[sensor.offset]) * sensor.row_size();
    if (situation.size() < expected) return wrong_count(expected);
    const EntityRows entities = rows(sensor, situation);
    for (std::size_t row = 0; row < entities.size(); ++row) {
      for (const Sensor& field : sensor.fields) {
        if (const char* cause = flaw(field, field.in(entities[row]), field.optional)) {
          return misreading(sensor, "entity " + std::to_string(row) + ": '" + field.name + "' " + cause);
        }
      }
    }
  }
  return situation.size() == expected ? Status{} : wrong_count(expected);
}

Status Schema::check_action(ValueView action, ValueView situation) const {
  if (action.size() != action_size()) {
    return Error{"the action has " + std::to_string(action.size()) + " values where the schema needs " +
                     std::to_string(action_size()),
                 ErrorCode::bad_action};
  }
  for (const Actuator& actuator : actuators()) {
    const ValueView values = actuator.in(action);
    if (const char* cause = flaw(actuator, values, actuator.kind == Kind::point)) {
      return misuse(actuator, cause);
    }
    if (actuator.kind == Kind::target && values[0] != no_target &&
        !is_index(values[0], rows(*sensor(actuator.list), situation).size())) {
      return misuse(actuator, "targets an entity that '" + actuator.list + "' does not hold");
    }
  }
  return {};
}

}  // namespace understudy
