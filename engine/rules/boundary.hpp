#pragma once

#include <algorithm>

#include "engine/pace.hpp"

namespace understudy {

/// A moving line that a player should stay on one side of.
struct Boundary {
  Vec2 point{};
  Vec2 velocity{};
  Vec2 normal{};  ///< Of unit length, towards the right side.

  double clearance(Vec2 position) const { return glm::dot(position - point, normal); }

  /// The acceleration, with no more added than keeps him on the right side or brings him back to it. The
  /// bound is a critically damped spring, so he closes on the line without crossing it.
  Vec2 restrain(const Player& player, Vec2 acceleration) const {
    constexpr double rate = 3;
    const double opening = glm::dot(player.velocity - velocity, normal);
    const double least =
        std::min(-rate * rate * clearance(player.position) - 2 * rate * opening, braking(player));
    return acceleration + normal * std::max(0.0, least - glm::dot(acceleration, normal));
  }
};

}  // namespace understudy
