#include "sim/world.hpp"

#include <ranges>

namespace understudy {

Orders Orders::of(Cloned<Rule> rule) {
  Orders orders;
  orders.steps.emplace_back().push_back(std::move(rule));
  return orders;
}

std::string_view Orders::rule_name() const {
  return current < steps.size() ? steps[current].front()->name() : "none";
}

std::optional<double> World::time_of(std::string_view event) const {
  for (const Event& latest : std::views::reverse(events)) {
    if (latest.name == event) return latest.time;
  }
  return std::nullopt;
}

}  // namespace understudy
