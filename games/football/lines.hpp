#pragma once

#include "common/geometry.hpp"

// The lines that the referee judges by, in metres from the corner behind the offence's right.
namespace understudy::football::lines {

inline constexpr double far_sideline = 160.0 / 3 * metres_per_yard;
inline constexpr double goal = 110 * metres_per_yard;
inline constexpr double end = 120 * metres_per_yard;

inline bool in_bounds(Vec2 point) {
  return point.x >= 0 && point.x <= end && point.y >= 0 && point.y <= far_sideline;
}

}  // namespace understudy::football::lines
