#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "engine/play/roster.hpp"
#include "engine/rule.hpp"

namespace understudy {

/// Which rules a sport lets a coach combine. A rule type that it does not mention may run alone, in any
/// order.
struct Grammar {
  using Names = std::set<std::string, std::less<>>;

  std::set<std::pair<std::string, std::string>> parallel;  ///< Pairs that may run together, in either order.
  Names never_alone;
  Names last;            ///< No step may follow one that these lead.
  Names opponents_only;  ///< Their target may not be a team-mate.
  Names mates_only;      ///< Their targets must be team-mates.
  Names events;          ///< Those that the game announces.
  /// What a team play can see for itself, as one player would. Each is heard like an event for as long as it
  /// holds.
  std::map<std::string, bool (*)(const World&, PlayerId), std::less<>> conditions;
  /// Terrain queries, which a team play's rules may take for targets.
  std::map<std::string, Vec2 (*)(const World&, PlayerId), std::less<>> places;
  Roster roster;
  /// Completes a play's world, whose players already have their places and orders.
  void (*set_up)(const Play&, World&) = [](const Play&, World&) {};

  /// Refuses an illegal combination, saying which and why.
  void check(std::span<const WrittenStep> steps) const;
};

/// The step with its leading rule first, then those that adjust it.
WrittenStep leader_first(WrittenStep step);

}  // namespace understudy
