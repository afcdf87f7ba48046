#include "datasets/plain/columns.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/refusal.hpp"
#include "datasets/categories.hpp"
#include "datasets/plain/times.hpp"

namespace understudy::plain {
namespace {

/// "Mates[0].at x" and "mates_0_at_x" are one name.
std::string loosely(std::string_view name) {
  std::string loose = folded(name);
  std::erase(loose, ']');
  std::ranges::replace_if(
      loose, [](char letter) { return letter == '[' || letter == '.' || letter == ' '; }, '_');
  return loose;
}

/// A word such as "none" is a value where it is a category.
bool is_missing(const Row& row, std::span<const std::size_t> columns, const Channel& channel) {
  return std::ranges::all_of(columns, [&](std::size_t column) {
    return means_missing(row[column]) && !find_category(channel, row[column]);
  });
}

float value_in(const Row& row, std::size_t column, const Channel& channel) {
  if (is_missing(row, {&column, 1}, channel))
    row.refuse(column, "needs a value; fill it in or remove the row");
  if (channel.kind == Kind::flag || channel.kind == Kind::button) return truth_in(row, column) ? 1 : 0;
  if (channel.kind == Kind::category) {
    std::optional<float> index = find_category(channel, row[column]);
    if (!index) index = find_category(channel, row.value(column));
    if (const auto place = index ? std::nullopt : one_hot_in(row, column)) {
      index = channel.numeric_categories ? find_category(channel, std::to_string(*place))
                                         : static_cast<float>(*place);
      if (index >= channel.categories.size()) index.reset();
    }
    if (!index) row.refuse(column, "is not one of the categories " + listed(channel.categories, 20));
    return *index;
  }
  const auto duration = spelled_number(row[column]) ? std::nullopt : instant_in(row[column], false);
  const auto number =
      static_cast<float>(duration && !duration->dated ? duration->seconds : *row.number(column));
  if (!std::isfinite(number)) row.refuse(column, "passes the limit of 3.4e38");
  return number;
}

void append(const Row& row, std::span<const std::size_t> columns, const Channel& channel, bool may_be_absent,
            Values& values) {
  if (may_be_absent && is_missing(row, columns, channel)) {
    values.insert(values.end(), channel.size, absent);
  } else {
    for (const std::size_t column : columns) values.push_back(value_in(row, column, channel));
  }
}

/// A list is used if any of its numbers is.
void mark_lists(const Table& table, std::vector<bool>& used) {
  for (std::size_t column = 0; column < table.own_columns(); ++column) {
    const Table::Items items = table.items(column);
    for (std::size_t at = 0; at < items.count; ++at) used[column] = used[column] || used[items.first + at];
  }
}

}  // namespace

std::optional<std::size_t> one_hot_in(const Row& row, std::size_t column) {
  const Table::Items items = row.table().items(column);
  std::optional<std::size_t> place;
  for (std::size_t at = 0; at < items.count; ++at) {
    const std::optional<double> number = parse_number(row[items.first + at]);
    if (number == 0) continue;
    if (number != 1 || place) return {};
    place = at;
  }
  return place;
}

bool truth_in(const Row& row, std::size_t column) {
  if (const std::optional<bool> truth = parse_truth(row[column])) return *truth;
  const std::string value = lower_case(row.value(column));
  if (value == "1" || value == "yes") return true;
  if (!value.empty() && value != "0" && value != "no") row.refuse(column, "must be true, false, 1 or 0");
  return false;
}

class SchemaColumns::Finder {
 public:
  Finder(const Table& table, std::vector<bool>& used) : table_(table), used_(used) {
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
      exact_.emplace(table.columns()[column], column);
      loose_.emplace(loosely(table.columns()[column]), column);
    }
  }

  Components find(const std::string& name, const Channel& channel, bool optional) const {
    const std::optional<std::size_t> list = named(name);
    const std::size_t length = list ? table_.items(*list).count : 0;
    if (length > 0 && length != channel.size && channel.kind != Kind::category) {
      throw Refusal(formatted("{}: the column {} holds lists of {}, where {} are needed",
                              table_.path().string(), in_quotes(name), counted(length, "number"),
                              channel.size));
    }
    Components columns;
    std::string lacking;
    for (std::uint32_t index = 0; index < channel.size; ++index) {
      const std::string numbered = name + "[" + std::to_string(index) + "]";
      std::optional<std::size_t> column = channel.size == 1 ? named(name) : std::nullopt;
      if (!column) column = named(numbered);
      if (!column && index < 3) column = named(name + "." + "xyz"[index]);
      if (column) columns.push_back(*column);
      if (!column && lacking.empty()) lacking = channel.size == 1 ? name : numbered;
    }
    if (!lacking.empty() && !(optional && columns.empty())) {
      throw Refusal(table_.path().string() + ": the column '" + lacking + "' is missing; the table has " +
                    listed(table_.columns(), 40));
    }
    for (const std::size_t column : columns) used_[column] = true;
    return columns;
  }

  std::vector<Slot> find_slots(const Sensor& list) const {
    std::vector<Slot> slots;
    while (true) {
      const std::string prefix = list.name + "[" + std::to_string(slots.size()) + "].";
      const auto next = loose_.lower_bound(loosely(prefix));
      const bool listed = next != loose_.end() && next->first.starts_with(loosely(prefix));
      if (!listed && (list.optional || !slots.empty())) return slots;
      Slot& slot = slots.emplace_back();
      for (const Sensor& field : list.fields)
        slot.push_back(find(prefix + field.name, field, field.optional && listed));
    }
  }

 private:
  std::optional<std::size_t> named(const std::string& name) const {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    if (const auto found = loose_.find(loosely(name)); found != loose_.end()) return found->second;
    return {};
  }

  const Table& table_;
  std::vector<bool>& used_;
  std::map<std::string, std::size_t> exact_, loose_;
};

SchemaColumns::SchemaColumns(const Table& table, Schema schema, bool acts)
    : schema_(std::move(schema)), used_(table.columns().size()) {
  const Finder finder(table, used_);
  for (const Sensor& sensor : schema_.sensors()) {
    const bool list = sensor.kind == Kind::entities;
    sensors_.push_back(list ? Components{} : finder.find(sensor.name, sensor, sensor.optional));
    slots_.push_back(list ? finder.find_slots(sensor) : std::vector<Slot>{});
  }
  mark_lists(table, used_);
  sensed_ = used_;
  for (const Actuator& actuator : schema_.actuators()) {
    if (acts) actuators_.push_back(finder.find(actuator.name, actuator, false));
  }
  mark_lists(table, used_);
}

bool SchemaColumns::is_vacant(const Row& row, const Slot& slot, const Sensor& list) {
  return std::ranges::equal(slot, list.fields, [&](const Components& columns, const Sensor& field) {
    return is_missing(row, columns, field);
  });
}

Values SchemaColumns::situation(const Row& row) const {
  Values values;
  values.reserve(schema_.fixed_size());
  Values entities;
  for (std::size_t index = 0; index < sensors_.size(); ++index) {
    const Sensor& sensor = schema_.sensors()[index];
    if (sensor.kind != Kind::entities) {
      append(row, sensors_[index], sensor, sensor.optional, values);
      continue;
    }
    values.push_back(0);
    for (const Slot& slot : slots_[index]) {
      if (is_vacant(row, slot, sensor)) continue;
      ++values.back();
      for (std::size_t field = 0; field < slot.size(); ++field) {
        append(row, slot[field], sensor.fields[field], sensor.fields[field].optional, entities);
      }
    }
  }
  values.insert(values.end(), entities.begin(), entities.end());
  return values;
}

float SchemaColumns::target_in(const Row& row, std::size_t column, const Actuator& actuator) const {
  const double number = row.number(column).value_or(no_target);
  if (number == no_target) return no_target;
  const Sensor* list = schema_.sensor(actuator.list);
  float entity = 0;
  for (double index = 0; const Slot& slot : slots_[list - schema_.sensors().data()]) {
    const bool chosen = number == index++;
    if (is_vacant(row, slot, *list)) continue;
    if (chosen) return entity;
    ++entity;
  }
  row.refuse(column, "is not the number of an entity that '" + list->name + "' has in this row");
}

std::optional<Values> SchemaColumns::action(const Row& row, ValueView situation) const {
  if (actuators_.empty()) return schema_.rest_action();
  const std::vector<Actuator>& actuators = schema_.actuators();
  const auto may_rest = [&](const Actuator& actuator) {
    return !schema_.available(actuator, situation) ||
           resting_.contains(actuators_[&actuator - actuators.data()][0]);
  };
  const auto is_needed = [&](const Actuator& actuator) {
    return actuator.kind != Kind::point && actuator.kind != Kind::target && !may_rest(actuator);
  };
  const auto is_left_out = [&](const Components& columns, const Actuator& actuator) {
    return is_missing(row, columns, actuator);
  };
  if (std::ranges::equal(actuators_, actuators, is_left_out) && std::ranges::any_of(actuators, is_needed))
    return {};

  Values values;
  for (std::size_t index = 0; index < actuators.size(); ++index) {
    const Actuator& actuator = actuators[index];
    if (actuator.kind == Kind::target) {
      values.push_back(target_in(row, actuators_[index][0], actuator));
    } else if (may_rest(actuator) && is_left_out(actuators_[index], actuator)) {
      values.insert(values.end(), actuator.rest.begin(), actuator.rest.end());
    } else {
      append(row, actuators_[index], actuator, actuator.kind == Kind::point, values);
    }
  }
  return values;
}

}  // namespace understudy::plain
