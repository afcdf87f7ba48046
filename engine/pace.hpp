#pragma once

#include <cmath>

#include "common/geometry.hpp"
#include "engine/world.hpp"

// What a runner's legs allow. Rules plan with these, and a motion model holds him to them.
namespace understudy {

/// He slows twice as fast as he speeds up.
inline double braking(const Player& player) {
  return 2 * player.acceleration;
}

/// The most from which he can still brake to `end_speed` within the distance.
inline double approach_speed(const Player& player, double distance, double end_speed = 0) {
  return std::sqrt(end_speed * end_speed + 2 * braking(player) * distance);
}

/// The most at which he takes a turn: top speed straight on, a quarter at a right angle, none turning back.
inline double turning_speed(const Player& player, Vec2 from, Vec2 to) {
  const double straightness = (1 + glm::dot(direction_of(from), direction_of(to))) / 2;
  return player.top_speed * straightness * straightness;
}

}  // namespace understudy
