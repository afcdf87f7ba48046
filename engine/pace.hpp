#pragma once

#include <cmath>

#include "common/geometry.hpp"
#include "engine/world.hpp"

// What a runner's legs allow. Rules plan with these, and a motion model holds him to them.
namespace understudy {

inline double braking(const Player& player) {
  return player.grip * player.acceleration;
}

/// The most from which he can still brake to `end_speed` within the distance.
inline double approach_speed(const Player& player, double distance, double end_speed = 0) {
  return std::sqrt(end_speed * end_speed + 2 * braking(player) * distance);
}

/// The most at which he takes a turn: top speed straight on, and none turning back.
inline double turning_speed(const Player& player, Vec2 from, Vec2 to) {
  const double straightness = (1 + glm::dot(direction_of(from), direction_of(to))) / 2;
  return player.top_speed * std::pow(std::max(straightness, 0.0), player.stiffness);
}

}  // namespace understudy
