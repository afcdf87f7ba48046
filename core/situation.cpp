#include "core/situation.hpp"

#include <algorithm>

namespace understudy {

void NamedValues::complain(std::string_view name, std::string_view cause) {
  if (problem_.empty()) problem_.append("'").append(name).append("' ").append(cause);
}

void NamedValues::store(const Channel* channel, std::string_view name, ValueView values) {
  if (channel == nullptr) return complain(name, "is not in the schema");
  if (channel->kind == Kind::entities) return complain(name, "is an entity list; add its rows one by one");
  if (values.size() != channel->size) {
    return complain(
        name, "takes " + std::to_string(channel->size) + " values, not " + std::to_string(values.size()));
  }
  std::ranges::copy(values, values_.begin() + channel->offset);
}

void NamedValues::store_category(const Channel* channel, std::string_view name, std::string_view category) {
  if (channel == nullptr) return complain(name, "is not in the schema");
  const auto found = std::ranges::find(channel->categories, category);
  if (found == channel->categories.end())
    return complain(name, "has no category '" + std::string(category) + "'");
  values_[channel->offset] = static_cast<float>(found - channel->categories.begin());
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

Situation& Situation::set(std::string_view sensor, ValueView values) {
  store(schema_.sensor(sensor), sensor, values);
  return *this;
}

Situation& Situation::choose(std::string_view sensor, std::string_view category) {
  store_category(schema_.sensor(sensor), sensor, category);
  return *this;
}

Situation& Situation::add(std::string_view list, ValueView row) {
  const Sensor* sensor = schema_.sensor(list);
  if (sensor == nullptr || sensor->kind != Kind::entities) {
    complain(list, "is not an entity list of the schema");
  } else if (row.size() != sensor->row_size()) {
    complain(list, "takes " + std::to_string(sensor->row_size()) + " values a row, not " +
                       std::to_string(row.size()));
  } else {
    const ValueView rows = schema_.rows(*sensor, values_).values;
    values_.insert(values_.begin() + (rows.data() + rows.size() - values_.data()), row.begin(), row.end());
    ++values_[sensor->offset];
  }
  return *this;
}

Status Situation::check() const {
  return problem_.empty() ? schema_.check_situation(values_) : Error{"sensor " + problem_};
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

Action& Action::set(std::string_view actuator, ValueView values) {
  store(schema_.actuator(actuator), actuator, values);
  return *this;
}

Action& Action::choose(std::string_view actuator, std::string_view category) {
  store_category(schema_.actuator(actuator), actuator, category);
  return *this;
}

std::string_view Action::category(std::string_view actuator) const {
  const Actuator* found = schema_.actuator(actuator);
  if (found == nullptr || found->kind != Kind::category) return {};
  const float index = values_[found->offset];
  if (!(index >= 0 && index < static_cast<float>(found->categories.size()))) return {};
  return found->categories[static_cast<std::size_t>(index)];
}

bool Action::active(std::string_view actuator) const {
  const Actuator* found = schema_.actuator(actuator);
  return found != nullptr && !same_values(found->in(values_), found->rest);
}

Status Action::check(const Situation& situation) const {
  return problem_.empty() ? schema_.check_action(values_, situation.values()) : Error{"actuator " + problem_};
}

}  // namespace understudy
