#pragma once

#include <optional>

#include "games/soccer/pitch.hpp"

namespace understudy::soccer {

inline constexpr double friction = 0.015 * pixel_per_tick * ticks_per_second;

/// One tick of rolling. The ball rebounds from the walls, and passes only through a goal mouth.
void roll(Ball& ball);

/// Seconds to cover the distance; nothing if the ball stops short.
inline std::optional<double> travel_time(double distance, double speed) {
  const double left = square(speed) - 2 * friction * distance;
  if (left <= 0) return std::nullopt;
  return (speed - std::sqrt(left)) / friction;
}

/// Where a rolling ball will go if nobody touches it.
class BallPath {
 public:
  BallPath(Vec2 position, Vec2 velocity);

  Vec2 after(double seconds) const;
  Vec2 end() const { return after(duration_); }
  /// Where it will be once it has had time, at its present speed, to go as far as the point is from it.
  Vec2 ahead_of(Vec2 point) const;
  /// The nearest place to the point before any rebound.
  Vec2 nearest_to(Vec2 point) const;
  /// Seconds until a player who runs from here could first be at the ball.
  double meeting_time(Vec2 runner) const;

 private:
  Vec2 start_;
  Vec2 direction_;
  double speed_;
  double duration_;
};

}  // namespace understudy::soccer
