#pragma once

#include "common/polyline.hpp"

// Segmented least squares. Each segment runs from one of the points to another, so that the pieces join up
// and a route that doubles back keeps its turn.
namespace understudy {

/// The indices of the corners, both ends included, that minimise the points' squared distances to their
/// segments plus `penalty` for each segment.
std::vector<std::size_t> best_corners(std::span<const Vec2> points, double penalty);

/// A freehand stroke, in metres, as a few straight segments. The hand's speed does not matter.
Polyline cleaned(std::span<const Vec2> stroke);

/// Within this many metres of a player or a line, a stroke is on him or on it.
inline constexpr double pen_reach = 1;
/// The same from `origin`, wherever the stroke began.
Polyline cleaned_from(Vec2 origin, std::span<const Vec2> stroke);

}  // namespace understudy
