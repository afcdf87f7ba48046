#pragma once

#include "common/geometry.hpp"

namespace understudy::football {

/// A pass through the air. Short ones are flat and long ones are lofted.
struct Flight {
  static constexpr double gravity = 9.81;
  static constexpr double release_height = 2;
  static constexpr double catch_height = 1.4;
  /// The highest that a defender can get a hand to.
  static constexpr double reach = 2.6;

  Vec2 from{};
  Vec2 to{};

  double length() const { return glm::distance(from, to); }
  double seconds() const { return 0.2 + length() / 26 + length() * length() / 3500; }

  /// Where a defender must get to, to reach the ball before the receiver does.
  Vec2 contested() const { return to + no_longer_than(0.5, from - to); }

  Vec3 velocity(double time) const {
    const double climb = (catch_height - release_height) / seconds() + gravity * (seconds() / 2 - time);
    return {(to - from) / seconds(), climb};
  }
  Vec3 position(double time) const { return Vec3(from, release_height) + velocity(time / 2) * time; }
};

}  // namespace understudy::football
