#pragma once

#include <optional>

#include "games/squad/map.hpp"

namespace understudy::squad {

/// How far it is on foot to one cell, from every other.
class Walks {
 public:
  /// Given `only_from`, it searches no more than that walk needs. The map must outlive it.
  Walks(const Map& map, Cell goal, std::optional<Cell> only_from = {});

  /// Infinite where there is no way.
  double from(Cell cell) const { return map_->holds(cell) ? metres_[map_->index_of(cell)] : INFINITY; }
  double from(Vec2 point) const { return from(cell_at(point)); }
  /// The neighbour that is on the way, or the cell itself if none is.
  Cell step_from(Cell cell) const;

 private:
  const Map* map_;
  std::vector<float> metres_;
};

/// Where to head for now, to get from one open point to another.
Vec2 waypoint(const Map& map, Vec2 from, Vec2 to);

}  // namespace understudy::squad
