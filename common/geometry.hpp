#pragma once

#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "core/situation.hpp"

namespace understudy {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

inline constexpr double metres_per_yard = 0.9144;

/// The unit vector, or zero for a vector too short to point anywhere.
inline Vec2 direction_of(Vec2 vector) {
  const double length = glm::length(vector);
  return length > 1e-9 ? vector / length : Vec2{};
}

inline Vec2 no_longer_than(double limit, Vec2 vector) {
  const double length = glm::length(vector);
  return length > limit ? vector * (limit / length) : vector;
}

inline Vec2 vector_of(ValueView values) {
  return {values[0], values[1]};
}

inline Vec2 left_of(Vec2 vector) {
  return {-vector.y, vector.x};
}

inline Vec2 rotated(Vec2 vector, double angle) {
  return vector * std::cos(angle) + left_of(vector) * std::sin(angle);
}

/// Between the world and a team's own frame, in which it attacks towards +x. It is its own inverse.
inline Vec2 turned_for(int team, Vec2 vector) {
  return team == 0 ? vector : -vector;
}

}  // namespace understudy
