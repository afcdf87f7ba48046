#pragma once

#include <span>

#include "games/soccer/pitch.hpp"

/// What a player's body makes of his intents. It is the same whoever drives him.
namespace understudy::soccer {

/// The kinds of Intent::Strike.
struct Kick {
  using Kind = std::uint8_t;
  static constexpr Kind shot = 0, pass = 1, dribble = 2;
};

inline constexpr double kicking_range = 11 * pixel;
inline constexpr double trapping_range = 10 * pixel;

/// Moves everyone by one tick. The player on the ball, if it is at his feet, runs more slowly.
void move_players(World& world, std::span<const Intent> intents, std::optional<PlayerId> on_the_ball);

/// The cosine of the angle between his heading and the ball. A shot or pass has this share of its full speed.
double facing(const Player& player, Vec2 ball);

/// The full speed of a kick at a point this far away. A dribble stops there, and a long pass is hit harder.
double kick_speed(Kick::Kind kick, double distance);

/// The ball's velocity after a field player's kick, with its noise.
Vec2 kicked_velocity(const Player& player, Vec2 ball, const Intent::Strike& strike, Random& random);

}  // namespace understudy::soccer
