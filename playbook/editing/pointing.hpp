#pragma once

#include "engine/play/rule_type.hpp"
#include "playbook/editing/rehearsal.hpp"

// What a coach means by a point on the field.
namespace understudy {

std::optional<PlayerId> player_at(const Rehearsal& rehearsal, std::size_t tick, Vec2 point);
bool ball_at(const Rehearsal& rehearsal, std::size_t tick, Vec2 point);
/// Whose route or track passes nearest, within the pen's reach.
std::optional<PlayerId> line_at(const Rehearsal& rehearsal, Vec2 point);

/// Whose stroke begins there: his whose disc or line it begins on, or else the selected player's. The
/// selected player's line also wins over an opponent who stands on it.
std::optional<PlayerId> sketcher_at(const Rehearsal& rehearsal, std::size_t tick, Vec2 point,
                                    std::optional<PlayerId> selected);

/// Whom he means a rule for as he picks it: the selected player, unless the rule passes a ball that this
/// player never gets. Then it is whoever holds the ball.
std::optional<PlayerId> likely_player(const Rehearsal& rehearsal, std::size_t tick, const RuleType& type,
                                      std::optional<PlayerId> selected);

/// A point of a path that can be dragged.
struct Corner {
  std::size_t step = 0;
  std::size_t index = 0;  ///< From 1.
  Vec2 at{};
};

std::vector<Corner> corners_of(const Rehearsal& rehearsal, PlayerId player);
std::optional<Corner> corner_at(const Rehearsal& rehearsal, PlayerId player, Vec2 point);

}  // namespace understudy
