#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/schema.hpp"

namespace understudy {

/// A sensor or actuator, by its name or by its handle.
template <class T>
class ChannelKey {
 public:
  ChannelKey(const std::convertible_to<std::string_view> auto& name) : name_(name) {}
  ChannelKey(ChannelHandle<T> handle) : handle_(handle) {}

  /// Null if the schema lacks it.
  const T* in(const Schema& schema) const {
    if constexpr (std::is_same_v<T, Sensor>) {
      return handle_ ? schema.sensor(*handle_) : schema.sensor(name_);
    } else {
      return handle_ ? schema.actuator(*handle_) : schema.actuator(name_);
    }
  }
  /// What to say if it does, after "sensor" or "actuator".
  std::string unknown() const {
    return handle_ ? "handle was not made for this schema"
                   : "'" + std::string(name_) + "' is not in the schema";
  }

 private:
  std::string_view name_;
  std::optional<ChannelHandle<T>> handle_;
};
using SensorKey = ChannelKey<Sensor>;
using ActuatorKey = ChannelKey<Actuator>;

/// Values addressed by name or handle. A wrong name or count is remembered, and reported when the values are
/// used.
class NamedValues {
 public:
  const Schema& schema() const { return schema_; }
  const Values& values() const { return values_; }

  /// Takes values that are already laid out.
  void assign(ValueView values) { values_.assign(values.begin(), values.end()); }

 protected:
  explicit NamedValues(Schema schema) : schema_(std::move(schema)) {}
  /// Complains if there is none.
  template <class T>
  const T* find(const ChannelKey<T>& key);
  void store(const Channel& channel, ValueView values);
  void store_category(const Channel& channel, std::string_view category);
  ValueView load(const Channel* channel) const;
  void complain(const Channel& channel, const std::string& cause);

  Schema schema_;
  Values values_;
  std::string problem_;
};

/// What an agent senses. Reuse one: after the first few ticks, filling it allocates nothing.
class Situation : public NamedValues {
 public:
  explicit Situation(Schema schema = {});

  /// Makes every sensor absent and every list empty.
  void clear();
  Situation& set(SensorKey sensor, float value) { return set(sensor, ValueView(&value, 1)); }
  Situation& set(SensorKey sensor, std::initializer_list<float> values) {
    return set(sensor, ValueView(values));
  }
  Situation& set(SensorKey sensor, ValueView values);
  Situation& choose(SensorKey sensor, std::string_view category);
  /// Adds one entity, with its fields' values in order.
  Situation& add(SensorKey list, std::initializer_list<float> row) { return add(list, ValueView(row)); }
  Situation& add(SensorKey list, ValueView row);

  /// Empty for an unknown name.
  ValueView operator[](SensorKey sensor) const { return load(sensor.in(schema_)); }
  Status check() const;
};

/// What an agent does. Actuators that are not set are at rest.
class Action : public NamedValues {
 public:
  explicit Action(Schema schema = {});

  /// Puts every actuator at rest.
  void clear();
  Action& set(ActuatorKey actuator, float value) { return set(actuator, ValueView(&value, 1)); }
  Action& set(ActuatorKey actuator, std::initializer_list<float> values) {
    return set(actuator, ValueView(values));
  }
  Action& set(ActuatorKey actuator, ValueView values);
  Action& choose(ActuatorKey actuator, std::string_view category);

  /// Empty for an unknown name.
  ValueView operator[](ActuatorKey actuator) const { return load(actuator.in(schema_)); }
  std::string_view category(ActuatorKey actuator) const;
  /// Whether it is away from rest: a button is down, a point is aimed, a target is picked.
  bool active(ActuatorKey actuator) const;
  Status check(const Situation& situation) const;
};

}  // namespace understudy
