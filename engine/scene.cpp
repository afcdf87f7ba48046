#include "engine/scene.hpp"

namespace understudy {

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
