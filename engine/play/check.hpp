#pragma once

#include <functional>

#include "common/refusal.hpp"
#include "engine/play/grammar.hpp"
#include "engine/world.hpp"

namespace understudy {

struct Parameter;

/// Refuses a play that breaks its game's grammar or a rule's parameters, naming the player, step and rule.
void check_play(const Play& play);

/// Refuses unknown names and events, plays that call themselves and waits that cannot end, and unless a map
/// places the players, roles that they cannot fill.
void check_team_plays(const Play& play);

/// Refuses a role that these players cannot fill, in any play that could come to run.
void check_roles(const Play& play, const World& world);

/// Checks the rules of one player, or of one task.
struct RuleCheck {
  const Play& play;
  const Grammar& grammar;
  Grammar::Names events;
  std::function<void(const WrittenRule& rule, const std::string& target)> check_target;
  bool in_task = false;

  void check(std::span<const WrittenStep> steps) const;
  void check(const WrittenRule& rule) const;
  void check_setting(const WrittenRule& rule, const Parameter& parameter, const Setting& setting) const;
};

/// Those of the game, and those on the play's clock.
Grammar::Names events_of(const Play& play, const Grammar& grammar);
/// The same with the game's conditions: all that a player's rule may last `until`.
Grammar::Names endings_of(const Play& play);

template <class Vec>
void check_point(std::string_view key, const Vec& point) {
  for (int axis = 0; axis < Vec::length(); ++axis) {
    require_between(key, point[axis], -Play::farthest, Play::farthest);
  }
}

}  // namespace understudy
