#include "games/squad/map.hpp"

#include <cmath>

namespace understudy::squad {

// Steps from one cell border to the next.
double Map::reach(Vec2 from, Vec2 to, Ground stopped_by) const {
  const Vec2 way = direction_of(to - from);
  const double length = glm::distance(from, to);
  Cell cell = cell_at(from);
  Vec2 border(INFINITY);
  for (const int axis : {0, 1}) {
    if (way[axis] != 0)
      border[axis] = ((cell[axis] + (way[axis] > 0 ? 1 : 0)) * cell_size - from[axis]) / way[axis];
  }
  for (double travelled = 0; travelled <= length;) {
    if (at(cell) >= stopped_by) return travelled;
    const int axis = border.x < border.y ? 0 : 1;
    travelled = border[axis];
    border[axis] += cell_size / std::abs(way[axis]);
    cell[axis] += way[axis] > 0 ? 1 : -1;
  }
  return INFINITY;
}

// A line through a corner may count either cell, so it is always drawn the same way round.
bool Map::sees(Vec2 from, Vec2 to) const {
  return std::isinf(from.x < to.x ? reach(from, to, Ground::wall) : reach(to, from, Ground::wall));
}

bool Map::shelters(Vec2 place, Vec2 from) const {
  constexpr double arms_length = 2.5;
  return std::isfinite(reach(place, place + no_longer_than(arms_length, from - place), Ground::cover));
}

Vec2 Map::standing_room(Vec2 point) const {
  if (open(cell_at(point))) return point;
  const Cell middle = glm::clamp(cell_at(point), Cell(0), size - 1);
  Vec2 nearest(INFINITY);
  for (int ring = 1; std::isinf(nearest.x); ring *= 2) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; ++x) {
        const Cell cell = middle + Cell(x, y);
        if (open(cell) && glm::distance(centre_of(cell), point) < glm::distance(nearest, point))
          nearest = centre_of(cell);
      }
    }
  }
  return nearest;
}

}  // namespace understudy::squad
