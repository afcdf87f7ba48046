#pragma once

#include <optional>

#include "common/polyline.hpp"
#include "engine/play/play.hpp"
#include "engine/rule.hpp"

// The way of a kicked ball as the play draws it, whatever comes of it when it is run. Points are in metres.
namespace understudy {

/// For each of a player's steps, the line that it draws from where the one before left him. A step with no
/// path has only that point. One more, at the end, is where he finishes.
std::vector<Polyline> drawn_courses(const Play& play, PlayerId player);

struct DrawnKick {
  PlayerId from = 0;
  std::size_t step = 0;
  std::optional<PlayerId> to;  ///< Nobody for a shot.
  std::size_t taken_at = 0;    ///< The receiver's step at which he has it: his next that needs the ball.
  Vec2 start{};
  Vec2 end{};
};

struct PassChain {
  explicit PassChain(const Play& play);

  std::optional<PlayerId> first;  ///< He has the ball at the start, or fetches it.
  std::vector<DrawnKick> kicks;   ///< In order. A kick whose player never gets the ball is left out.
  std::optional<PlayerId> last;   ///< He has it at the end.
};

/// Within this of the ball, a player starts with it at his feet.
inline constexpr double at_his_feet = 2.5;

}  // namespace understudy
