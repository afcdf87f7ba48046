#pragma once

#include <vector>

#include "core/situation.hpp"
#include "games/soccer/pitch.hpp"

namespace understudy::soccer {

/// An action as a script gives it, in the team's own frame.
struct Command {
  std::optional<Vec2> move;  ///< Nothing: stop and face the ball.
  std::optional<Intent::Strike> strike;
};

std::vector<Actuator> actuators();

/// Points are rounded as an Action's are, so a recording played back gives the same match.
Intent intent_of(const Command& command, int team);
/// Of several kicks at once, a shot comes before a pass and a pass before a dribble.
Intent intent_of(const Action& action, int team);
void fill_action(const Intent& intent, int team, Action& action);

}  // namespace understudy::soccer
