#include "core/situation.hpp"

#include <algorithm>

namespace understudy {

template <class T>
const T* NamedValues::find(const ChannelKey<T>& key) {
  const T* channel = key.in(schema_);
  if (channel == nullptr && problem_.empty()) problem_ = key.unknown();
  return channel;
}

void NamedValues::complain(const Channel& channel, const std::string& cause) {
  if (problem_.empty()) problem_ = "'" + channel.name + "' " + cause;
}

void NamedValues::store(const Channel& channel, ValueView values) {
  if (channel.kind == Kind::entities) return complain(channel, "is an entity list; add its rows one by one");
  if (values.size() != channel.size) {
    return complain(
        channel, "takes " + std::to_string(channel.size) + " values, not " + std::to_string(values.size()));
  }
  std::ranges::copy(values, values_.begin() + channel.offset);
}

void NamedValues::store_category(const Channel& channel, std::string_view category) {
  const auto found = std::ranges::find(channel.categories, category);
  if (found == channel.categories.end())
    return complain(channel, "has no category '" + std::string(category) + "'");
  values_[channel.offset] = static_cast<float>(found - channel.categories.begin());
}

ValueView NamedValues::load(const Channel* channel) const {
  return channel != nullptr ? channel->in(values_) : ValueView{};
}

Situation::Situation(Schema schema) : NamedValues(std::move(schema)) {
  clear();
}

void Situation::clear() {
  problem_.clear();
  values_.assign(schema_.fixed_size(), absent);
  for (const Sensor& sensor : schema_.sensors()) {
    if (sensor.kind == Kind::entities) values_[sensor.offset] = 0;
  }
}

Situation& Situation::set(SensorKey sensor, ValueView values) {
  if (const Sensor* found = find(sensor)) store(*found, values);
  return *this;
}

Situation& Situation::choose(SensorKey sensor, std::string_view category) {
  if (const Sensor* found = find(sensor)) store_category(*found, category);
  return *this;
}

Situation& Situation::add(SensorKey list, ValueView row) {
  const Sensor* sensor = find(list);
  if (sensor == nullptr) return *this;
  if (sensor->kind != Kind::entities) {
    complain(*sensor, "is not an entity list of the schema");
  } else if (row.size() != sensor->row_size()) {
    complain(*sensor, "takes " + std::to_string(sensor->row_size()) + " values a row, not " +
                          std::to_string(row.size()));
  } else {
    const ValueView rows = schema_.rows(*sensor, values_).values;
    values_.insert(values_.begin() + (rows.data() + rows.size() - values_.data()), row.begin(), row.end());
    ++values_[sensor->offset];
  }
  return *this;
}

Status Situation::check() const {
  return problem_.empty() ? schema_.check_situation(values_)
                          : Error{"sensor " + problem_, ErrorCode::bad_situation};
}

Action::Action(Schema schema) : NamedValues(std::move(schema)) {
  clear();
}

void Action::clear() {
  problem_.clear();
  values_.resize(schema_.action_size());
  for (const Actuator& actuator : schema_.actuators())
    std::ranges::copy(actuator.rest, values_.begin() + actuator.offset);
}

Action& Action::set(ActuatorKey actuator, ValueView values) {
  if (const Actuator* found = find(actuator)) store(*found, values);
  return *this;
}

Action& Action::choose(ActuatorKey actuator, std::string_view category) {
  if (const Actuator* found = find(actuator)) store_category(*found, category);
  return *this;
}

std::string_view Action::category(ActuatorKey actuator) const {
  const Actuator* found = actuator.in(schema_);
  if (found == nullptr || found->kind != Kind::category) return {};
  const float index = values_[found->offset];
  if (!(index >= 0 && index < static_cast<float>(found->categories.size()))) return {};
  return found->categories[static_cast<std::size_t>(index)];
}

bool Action::active(ActuatorKey actuator) const {
  const Actuator* found = actuator.in(schema_);
  return found != nullptr && !same_values(found->in(values_), found->rest);
}

Status Action::check(const Situation& situation) const {
  return problem_.empty() ? schema_.check_action(values_, situation.values())
                          : Error{"actuator " + problem_, ErrorCode::bad_action};
}

}  // namespace understudy
