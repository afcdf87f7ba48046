#pragma once

#include <optional>
#include <string>

#include "engine/rule.hpp"

namespace understudy {

/// How a play came out, for the side that began it with the ball.
struct Outcome {
  std::string result;              ///< In the sport's words, such as "completion" or "sack".
  double gained = 0;               ///< Ground, in the game's unit: yards in football.
  double seconds = 0;              ///< When the whistle blew, on the play's clock.
  bool scored = false;             ///< A touchdown or a goal.
  std::optional<PlayerId> player;  ///< Who had the ball, or was meant to get it.

  bool operator==(const Outcome&) const = default;
};

}  // namespace understudy
