#include "engine/play/rule_type.hpp"

#include <ranges>

#include "common/refusal.hpp"
#include "engine/play/grammar.hpp"

namespace understudy {
namespace {

std::map<std::string, RuleType, std::less<>>& registry() {
  static std::map<std::string, RuleType, std::less<>> by_name;
  return by_name;
}

}  // namespace

Parameter Parameter::number(std::string name, double least, double most, std::optional<double> usual,
                            Quantity quantity) {
  return {.name = std::move(name), .least = least, .most = most, .quantity = quantity, .usual = usual};
}

Parameter Parameter::length(std::string name, double least, double most, double usual_metres) {
  return number(std::move(name), least, most, usual_metres, Quantity::length);
}

Parameter Parameter::choice(std::string name, std::vector<std::string> choices) {
  return {.name = std::move(name), .kind = Kind::choice, .choices = std::move(choices)};
}

Parameter Parameter::path(std::string name) {
  return {.name = std::move(name), .kind = Kind::path, .required = true};
}

Parameter Parameter::target() {
  return {.name = "target", .kind = Kind::target, .required = true};
}

Parameter Parameter::speed() {
  return number("speed", 0.1, 100, {}, Quantity::speed);
}

Parameter Parameter::seconds() {
  return {.name = "seconds", .ends_rule = true, .most = Play::most_seconds, .quantity = Quantity::time};
}

Parameter Parameter::until() {
  return {.name = "until", .kind = Kind::event, .ends_rule = true};
}

Parameter Parameter::touch(double usual_seconds) {
  return number("touch", 0, 60, usual_seconds, Quantity::time);
}

double Parameters::number(std::string_view name) const {
  const Parameter& parameter = *find_named(rule_type(written_.type).parameters, name);
  const auto* value = setting_of<double>(written_, name);
  if (value == nullptr) return parameter.usual.value_or(INFINITY);
  return parameter.spatial() ? *value * game().unit() : *value;
}

std::string Parameters::text(std::string_view name) const {
  const auto* value = setting_of<std::string>(written_, name);
  return value != nullptr ? *value : "";
}

std::vector<Vec2> Parameters::path(std::string_view name) const {
  std::vector<Vec2> points = *setting_of<std::vector<Vec2>>(written_, name);
  for (Vec2& point : points) point *= game().unit();
  return points;
}

Cloned<Rule> Parameters::rule(std::string_view name) const {
  const auto* inner = setting_of<WrittenStep>(written_, name);
  if (inner == nullptr) return {};
  return rule_type(inner->front().type).make(Parameters(inner->front(), workshop_));
}

RuleStep Parameters::step(std::string_view name) const {
  const auto* inner = setting_of<WrittenStep>(written_, name);
  return inner != nullptr ? make_step(*inner, workshop_) : RuleStep();
}

RuleStep make_step(const WrittenStep& written, Workshop& workshop) {
  RuleStep rules;
  for (const WrittenRule& rule : leader_first(written)) {
    rules.push_back(
        at_place(rule.type, [&] { return rule_type(rule.type).make(Parameters(rule, workshop)); }));
  }
  return rules;
}

bool register_rule(RuleType type) {
  std::string name = type.name;
  return registry().emplace(std::move(name), std::move(type)).second;
}

std::vector<const RuleType*> rule_types() {
  std::vector<const RuleType*> types;
  for (const auto& [name, type] : registry()) types.push_back(&type);
  return types;
}

const RuleType& rule_type(std::string_view name) {
  if (const auto found = registry().find(name); found != registry().end()) return found->second;
  throw Refusal(formatted("there is no rule '{}'; choose {}", name, one_of(std::views::keys(registry()))));
}

}  // namespace understudy
