#include "playbook/editing/segments.hpp"

#include <algorithm>
#include <limits>

namespace understudy {
namespace {

double squared_error(std::span<const Vec2> points) {
  double sum = 0;
  for (const Vec2 point : points) {
    const double distance = distance_to_segment(point, points.front(), points.back());
    sum += distance * distance;
  }
  return sum;
}

}  // namespace

std::vector<std::size_t> best_corners(std::span<const Vec2> points, double penalty) {
  if (points.empty()) return {};
  std::vector<double> cost(points.size(), std::numeric_limits<double>::infinity());
  std::vector<std::size_t> previous(points.size());
  cost[0] = 0;
  for (std::size_t last = 1; last < points.size(); ++last) {
    for (std::size_t first = 0; first < last; ++first) {
      const double total = cost[first] + penalty + squared_error(points.subspan(first, last - first + 1));
      if (total >= cost[last]) continue;
      cost[last] = total;
      previous[last] = first;
    }
  }
  std::vector<std::size_t> corners{points.size() - 1};
  while (corners.back() > 0) corners.push_back(previous[corners.back()]);
  std::ranges::reverse(corners);
  return corners;
}

Polyline cleaned(std::span<const Vec2> stroke) {
  constexpr double finest_step = 0.15;
  constexpr double most_points = 200;
  // Squared error times length: a hand that wavers by 30 cm for 10 m has not made a corner.
  constexpr double worth_a_corner = 0.9;
  const double length = length_of(stroke);
  if (length == 0) return {stroke.front()};
  const double steps = std::clamp(std::ceil(length / finest_step), 1.0, most_points);
  const Polyline points = resampled(stroke, static_cast<std::size_t>(steps) + 1);
  Polyline line;
  for (const std::size_t corner : best_corners(points, worth_a_corner * steps / length)) {
    line.push_back(points[corner]);
  }
  return line;
}

Polyline cleaned_from(Vec2 origin, std::span<const Vec2> stroke) {
  Polyline line = cleaned(stroke);
  if (line.size() > 1 && glm::distance(line.front(), origin) < pen_reach) line.erase(line.begin());
  line.insert(line.begin(), origin);
  return line;
}

}  // namespace understudy
