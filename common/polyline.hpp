#pragma once

#include <span>
#include <vector>

#include "common/geometry.hpp"

namespace understudy {

/// Points joined by straight lines. Every function here needs at least one.
using Polyline = std::vector<Vec2>;

double length_of(std::span<const Vec2> line);
/// How far along from `from` to `to` the nearest point lies, 0 to 1.
double share_nearest(Vec2 point, Vec2 from, Vec2 to);
double distance_to_segment(Vec2 point, Vec2 from, Vec2 to);

struct Foot {
  double along = 0;  ///< From the line's start.
  double distance = 0;
};
/// Where the line comes nearest to the point, looking no earlier than `from`.
Foot foot_of(Vec2 point, std::span<const Vec2> line, double from = 0);

Polyline part_of(std::span<const Vec2> line, double from, double to);
/// `count` points, at least two, at even steps from end to end.
Polyline resampled(std::span<const Vec2> line, std::size_t count);

}  // namespace understudy
