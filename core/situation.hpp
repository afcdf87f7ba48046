#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "core/schema.hpp"

namespace understudy {

/// Values addressed by name. A wrong name or count is remembered, and reported when the values are used.
class NamedValues {
 public:
  const Schema& schema() const { return schema_; }
  const Values& values() const { return values_; }

  /// Takes values that are already laid out.
  void assign(ValueView values) { values_.assign(values.begin(), values.end()); }

 protected:
  explicit NamedValues(Schema schema) : schema_(std::move(schema)) {}
  void store(const Channel* channel, std::string_view name, ValueView values);
  void store_category(const Channel* channel, std::string_view name, std::string_view category);
  ValueView load(const Channel* channel) const;
  void complain(std::string_view name, std::string_view cause);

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
  Situation& set(std::string_view sensor, float value) { return set(sensor, ValueView(&value, 1)); }
  Situation& set(std::string_view sensor, std::initializer_list<float> values) {
    return set(sensor, ValueView(values));
  }
  Situation& set(std::string_view sensor, ValueView values);
  Situation& choose(std::string_view sensor, std::string_view category);
  /// Adds one entity, with its fields' values in order.
  Situation& add(std::string_view list, std::initializer_list<float> row) {
    return add(list, ValueView(row));
  }
  Situation& add(std::string_view list, ValueView row);

  /// Empty for an unknown name.
  ValueView operator[](std::string_view sensor) const { return load(schema_.sensor(sensor)); }
  Status check() const;
};

/// What an agent does. Actuators that are not set are at rest.
class Action : public NamedValues {
 public:
  explicit Action(Schema schema = {});

  /// Puts every actuator at rest.
  void clear();
  Action& set(std::string_view actuator, float value) { return set(actuator, ValueView(&value, 1)); }
  Action& set(std::string_view actuator, std::initializer_list<float> values) {
    return set(actuator, ValueView(values));
  }
  Action& set(std::string_view actuator, ValueView values);
  Action& choose(std::string_view actuator, std::string_view category);

  /// Empty for an unknown name.
  ValueView operator[](std::string_view actuator) const { return load(schema_.actuator(actuator)); }
  std::string_view category(std::string_view actuator) const;
  /// Whether it is away from rest: a button is down, a point is aimed, a target is picked.
  bool active(std::string_view actuator) const;
  Status check(const Situation& situation) const;
};

}  // namespace understudy
