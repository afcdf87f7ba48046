#include "engine/play/rule_check.hpp"

#include "common/text.hpp"
#include "engine/play/rule_type.hpp"

namespace understudy {
namespace {

template <class T>
const T& as(const Parameter& parameter, const Setting& setting, std::string_view what) {
  if (const T* value = std::get_if<T>(&setting)) return *value;
  throw Refusal(formatted("'{}' must be {}", parameter.name, what));
}

void check_path(std::string_view key, const std::vector<Vec2>& points) {
  if (points.empty()) throw Refusal(formatted("'{}' needs at least one [x, y] point", key));
  for (const Vec2 point : points) check_point(key, point);
}

}  // namespace

void RuleCheck::check(std::span<const WrittenStep> steps) const {
  for (std::size_t index = 0; index < steps.size(); ++index) {
    at_place(formatted("step {}", index + 1), [&] {
      for (const WrittenRule& rule : steps[index]) check(rule);
    });
  }
  grammar.check(steps);
}

void RuleCheck::check(const WrittenRule& rule) const {
  if (std::ranges::count(rule_types(), rule.type, &RuleType::name) == 0) {
    std::vector<std::string> names;
    for (const RuleType* type : rule_types()) {
      if ((type->game.empty() || type->game == play.game) && (in_task || !type->tasks_only))
        names.push_back(type->name);
    }
    throw Refusal(formatted("there is no rule '{}'; choose {}", rule.type, one_of(names)));
  }
  const RuleType& type = rule_type(rule.type);
  at_place(rule.type, [&] {
    if (!type.game.empty() && type.game != play.game)
      throw Refusal(formatted("it is only for {}", type.game));
    if (type.tasks_only && !in_task) throw Refusal("it is only for the tasks of a team play");
    for (const auto& [key, setting] : rule.settings) {
      const Parameter* parameter = find_named(type.parameters, key);
      if (parameter == nullptr) {
        throw Refusal(formatted("unknown key '{}'; choose {}", key, one_of(names_of(type.parameters))));
      }
      check_setting(rule, *parameter, setting);
    }
    for (const Parameter& parameter : type.parameters) {
      if (parameter.required && !rule.settings.contains(parameter.name)) {
        throw Refusal(formatted("'{}' is missing", parameter.name));
      }
    }
  });
}

void RuleCheck::check_setting(const WrittenRule& rule, const Parameter& parameter,
                              const Setting& setting) const {
  const auto text = [&] { return as<std::string>(parameter, setting, "text in quotes"); };
  switch (parameter.kind) {
    case Parameter::Kind::number:
      return require_between(parameter.name, as<double>(parameter, setting, "a number without quotes"),
                             parameter.least, parameter.most);
    case Parameter::Kind::target:
      return check_target(rule, text());
    case Parameter::Kind::event:
      return require_one_of(parameter.name, text(), events);
    case Parameter::Kind::signal:
      if (text().empty()) throw Refusal(formatted("'{}' must name an event", parameter.name));
      return;
    case Parameter::Kind::choice:
      return require_one_of(parameter.name, text(), parameter.choices);
    case Parameter::Kind::file:
      if (text().empty()) throw Refusal(formatted("'{}' must name a file", parameter.name));
      return;
    case Parameter::Kind::path:
      return check_path(parameter.name, as<std::vector<Vec2>>(parameter, setting, "a list of [x, y] points"));
    case Parameter::Kind::rule:
      return at_place(parameter.name, [&] {
        const auto& inner = as<WrittenStep>(parameter, setting, R"(a rule: {"rule": ...})");
        if (inner.size() != 1 || inner[0].type == rule.type || grammar.never_alone.contains(inner[0].type)) {
          throw Refusal("it must be one hand-authored rule that can run alone, such as cover");
        }
        check(inner[0]);
      });
    case Parameter::Kind::step:
      return at_place(parameter.name, [&] {
        const auto& step = as<WrittenStep>(parameter, setting, "a rule, or a list of rules in parallel");
        for (const WrittenRule& inner : step) check(inner);
        grammar.check({&step, 1});
      });
  }
}

Grammar::Names events_of(const Play& play, const Grammar& grammar) {
  Grammar::Names names = grammar.events;
  for (const Play::Cue& cue : play.cues) names.insert(cue.event);
  return names;
}

}  // namespace understudy
