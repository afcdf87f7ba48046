// Works out the kind of a sensor or actuator from what its column holds.
#include <algorithm>

#include "common/refusal.hpp"
#include "datasets/categories.hpp"
#include "datasets/plain/plan.hpp"

namespace understudy::plain {
namespace {

const std::string no_key = "none";

bool is_choice(const Profile& column) {
  return column.whole && !column.ids.empty() && column.ids.size() <= few_values;
}

/// Such as a shot clock's 0:24.
bool is_duration(const Profile& column) {
  return column.texts > 0 && column.instants == column.texts && column.dated == 0;
}

void check_items(const Profile& list) {
  for (const Profile& item : list.items) {
    if (item.texts == 0) continue;
    throw Refusal(formatted(
        "{} is not a list of {}, as those above it are; correct it, or leave the column out with --ignore",
        item.first_text, counted(list.items.size(), "finite number")));
  }
}

std::vector<std::string> categories_of(const Profile& column, bool lists_too) {
  if (column.lists > 0 && !(lists_too && 2 * column.values.size() <= column.texts)) {
    throw Refusal(
        column.first_text +
        " is in a column whose lists differ in length, or hold more than numbers; give each number a "
        "column of its own, or leave this one out with --ignore");
  }
  if (column.lists == 0 && column.numbers + column.decorated >= column.texts) {
    throw Refusal(column.first_text +
                  " is not a plain number, in a column of numbers; correct it, or declare the "
                  "column a category with --schema");
  }
  if (column.values.size() > max_inferred_categories) {
    throw Refusal(formatted(
        "{} is one of more than {} different texts, too many for categories; declare them with --schema",
        column.first_text, max_inferred_categories));
  }
  // A word takes its commonest spelling, or else its shortest. A lone letter keeps its case, since keys and
  // pieces are told by that.
  std::map<std::string, std::string> spellings;
  const auto merit = [&](const std::string& text) {
    return std::pair(column.values.at(text), -std::ssize(text));
  };
  for (const auto& [text, count] : column.values) {
    std::string& usual = spellings.try_emplace(text.size() > 1 ? folded(text) : text, text).first->second;
    if (merit(text) >= merit(usual)) usual = text;
  }
  std::set<std::string> words;
  for (const auto& [key, usual] : spellings) words.insert(usual);
  return {words.begin(), words.end()};
}

Actuator choice_or_number(const std::string& name, const Profile& column, bool blank_rests) {
  if (!is_choice(column)) return Actuator::number(name);
  std::set<double> ids = column.ids;
  if (blank_rests) ids.insert(0);
  return numbered_choice(name, ids);
}

std::vector<Actuator> actuators_for_list(const Profile& list) {
  check_items(list);
  if (list.not_one_hot == 0 && list.hot.size() > 1) return {numbered_choice(list.name, list.hot)};
  // In a vector, a key that is up or down would be blended with the stick beside it.
  const auto is_a_key = [](const Profile& item) { return is_choice(item) && item.ids.size() > 1; };
  if (std::ranges::none_of(list.items, is_a_key))
    return {Actuator::vector(list.name, static_cast<std::uint32_t>(list.items.size()))};
  std::vector<Actuator> actuators;
  actuators.reserve(list.items.size());
  for (const Profile& item : list.items)
    actuators.push_back(choice_or_number(formatted("{}.{}", list.name, actuators.size()), item, false));
  return actuators;
}

}  // namespace

bool lacks_a_rest(const Profile& column) {
  static const std::set<std::string> rests{"0",       "false", "no",   "none",  "noop", "no-op",  "no_op",
                                           "nothing", "idle",  "stay", "still", "wait", "neutral"};
  if (column.missing_words > 0 || column.ids.contains(0) ||
      (column.texts + column.truths == 0 && !is_choice(column)))
    return false;
  return std::ranges::none_of(column.values,
                              [](const auto& value) { return rests.contains(lower_case(value.first)); });
}

Sensor sensor_for(const Profile& column) {
  check_items(column);
  const bool words = column.texts > 0 && !is_duration(column);
  Sensor sensor = !column.items.empty()
                      ? Sensor::array(column.name, static_cast<std::uint32_t>(column.items.size()))
                  : words             ? Sensor::category(column.name, categories_of(column, false))
                  : column.truths > 0 ? Sensor::flag(column.name)
                                      : Sensor::number(column.name);
  sensor.optional = column.empty > 0 || (!words && column.missing_words > 0) ||
                    (!column.items.empty() && column.items[0].missing_words > 0);
  return sensor;
}

std::vector<Actuator> actuators_for(const Profile& column, bool blank_rests) {
  if (!column.items.empty()) return actuators_for_list(column);
  if (column.texts == 0)
    return {column.truths > 0 ? Actuator::button(column.name)
                              : choice_or_number(column.name, column, blank_rests)};
  Actuator actuator = Actuator::category(column.name, categories_of(column, true));
  if (blank_rests) {
    const auto place =
        actuator.categories.insert(std::ranges::lower_bound(actuator.categories, no_key), no_key);
    actuator.rest = {static_cast<float>(place - actuator.categories.begin())};
  }
  return {actuator};
}

}  // namespace understudy::plain
