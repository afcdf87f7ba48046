#pragma once

#include <glm/geometric.hpp>

#include "datasets/tracking.hpp"

namespace understudy {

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

}  // namespace understudy
