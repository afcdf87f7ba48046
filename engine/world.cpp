#include "engine/world.hpp"

#include <algorithm>
#include <ranges>

#include "engine/game.hpp"
#include "engine/play/grammar.hpp"

namespace understudy {

Orders Orders::of(Cloned<Rule> rule) {
  Orders orders;
  orders.steps.emplace_back().push_back(std::move(rule));
  return orders;
}

std::string_view Orders::rule_name() const {
  if (duty) return duty->rules[duty->done ? duty->rules.size() - 1 : 0]->name();
  return current < steps.size() ? steps[current].front()->name() : "none";
}

bool Turn::heard(std::string_view event) const {
  if (const Grammar* grammar = game.info.grammar; grammar != nullptr && briefing == nullptr) {
    const auto condition = grammar->conditions.find(event);
    if (condition != grammar->conditions.end()) return condition->second(world, self);
  }
  return std::ranges::any_of(
      world.events | std::views::drop(briefing != nullptr ? briefing->first_event : 0),
      [&](const Event& one) { return one.reaches(world.players[self].team) && one.name == event; });
}

std::optional<double> World::time_of(std::string_view event) const {
  for (const Event& latest : std::views::reverse(events)) {
    if (latest.name == event) return latest.time;
  }
  return std::nullopt;
}

}  // namespace understudy
