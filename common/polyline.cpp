#include "common/polyline.hpp"

#include <algorithm>

namespace understudy {
namespace {

Vec2 point_along(std::span<const Vec2> line, double along) {
  for (std::size_t end = 1; end < line.size(); ++end) {
    const Vec2 leg = line[end] - line[end - 1];
    if (along < glm::length(leg)) return line[end - 1] + direction_of(leg) * std::max(along, 0.0);
    along -= glm::length(leg);
  }
  return line.back();
}

}  // namespace

double length_of(std::span<const Vec2> line) {
  double length = 0;
  for (std::size_t end = 1; end < line.size(); ++end) length += glm::distance(line[end - 1], line[end]);
  return length;
}

double share_nearest(Vec2 point, Vec2 from, Vec2 to) {
  const double squared = glm::dot(to - from, to - from);
  return squared > 0 ? std::clamp(glm::dot(point - from, to - from) / squared, 0.0, 1.0) : 0;
}

double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  return glm::distance(point, from + (to - from) * share_nearest(point, from, to));
}

Foot foot_of(Vec2 point, std::span<const Vec2> line, double from) {
  const Polyline rest = part_of(line, from, length_of(line));
  Foot best{from, glm::distance(point, rest.front())};
  for (std::size_t end = 1; end < rest.size(); ++end) {
    const double length = glm::distance(rest[end - 1], rest[end]);
    const double distance = distance_to_segment(point, rest[end - 1], rest[end]);
    if (distance < best.distance)
      best = {from + length * share_nearest(point, rest[end - 1], rest[end]), distance};
    from += length;
  }
  return best;
}

Polyline part_of(std::span<const Vec2> line, double from, double to) {
  constexpr double rounding = 1e-9;
  Polyline part{point_along(line, from)};
  double along = 0;
  for (std::size_t end = 1; end < line.size(); ++end) {
    along += glm::distance(line[end - 1], line[end]);
    if (along > from + rounding && along < to - rounding) part.push_back(line[end]);
  }
  if (to > from + rounding) part.push_back(point_along(line, to));
  return part;
}

Polyline resampled(std::span<const Vec2> line, std::size_t count) {
  const double step = length_of(line) / static_cast<double>(count - 1);
  Polyline points(count);
  for (std::size_t index = 0; index < count; ++index) {
    points[index] = point_along(line, step * static_cast<double>(index));
  }
  points.back() = line.back();
  return points;
}

}  // namespace understudy
