#include "engine/scene.hpp"

#include <numbers>

namespace understudy {

std::vector<Vec2> arc(Vec2 centre, double radius, double from, double to, int steps) {
  std::vector<Vec2> points;
  for (int step = 0; step <= steps; ++step)
    points.push_back(centre + rotated({radius, 0}, std::lerp(from, to, 1.0 * step / steps)));
  return points;
}

std::vector<Vec2> ellipse(Vec2 centre, Vec2 radii, int corners) {
  std::vector<Vec2> points;
  points.reserve(corners);
  for (int corner = 0; corner < corners; ++corner)
    points.push_back(centre + radii * rotated({1, 0}, 2 * std::numbers::pi * corner / corners));
  return points;
}

void Scene::add_arrow(Line line) {
  if (line.points.size() < 2) return;
  const Vec2 tip = line.points.back();
  const Vec2 last_stretch = tip - line.points[line.points.size() - 2];
  const Vec2 head = direction_of(last_stretch) * (4.5 * line.stroke.width);
  line.points.back() -= no_longer_than(glm::length(last_stretch), head * 0.8);
  const Polygon point{{tip, tip - head + left_of(head) * 0.45, tip - head - left_of(head) * 0.45},
                      line.stroke.colour};
  add(std::move(line));
  add(point);
}

}  // namespace understudy
