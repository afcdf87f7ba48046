#include "datasets/tracking_filter.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "datasets/nfl/reading.hpp"

namespace understudy {
namespace {

std::string_view value_for(const Condition& condition, const Tracking& play, const TrackedPlayer& player) {
  if (condition.is_about("game")) return play.game;
  if (condition.is_about("play")) return play.id;
  if (condition.is_about("team")) return player.club;
  if (condition.is_about("role")) return player.role;
  if (condition.is_about("position")) return player.position;
  for (const Labels* labels : {&player.labels, &play.labels}) {
    if (const std::string* value = condition.find_in(*labels)) return *value;
  }
  return {};
}

bool holds(const Condition& condition, const Tracking& play, const TrackedPlayer& player) {
  const auto by_either = [&](std::string_view one, std::string_view other) {
    return condition.negated() ? condition.holds(one) && condition.holds(other)
                               : condition.holds(one) || condition.holds(other);
  };
  if (condition.is_about("player")) return by_either(player.id, player.name);
  return condition.holds(value_for(condition, play, player));
}

}  // namespace

bool TrackingFilter::selects(const Tracking& play, const TrackedPlayer& player) const {
  const auto is_his = [&](const std::string& role) {
    return same_ignoring_case(trimmed(role), player.role) ||
           same_ignoring_case(trimmed(role), player.position);
  };
  return (roles.empty() || std::ranges::any_of(roles, is_his)) &&
         std::ranges::all_of(where,
                             [&](const Condition& condition) { return holds(condition, play, player); });
}

void TrackingFilter::check(const std::vector<std::string>& columns) const {
  for (const std::string& role : roles) {
    if (nfl::role_of(trimmed(role)).empty()) {
      throw Refusal("--role " + in_quotes(role) + " is unknown; choose from " + nfl::known_roles());
    }
  }
  std::vector<std::string> known{"game", "play",     "team",    "player",  "role",     "position",
                                 "down", "distance", "offence", "defence", "play_type"};
  for (const std::string& column : columns) {
    if (std::ranges::find(known, column) == known.end()) known.push_back(column);
  }
  for (const Condition& condition : where) condition.check_column(known);
}

}  // namespace understudy
