#include "games/squad/walks.hpp"

#include <cmath>
#include <queue>

namespace understudy::squad {
namespace {

double metres_between(Cell a, Cell b) {
  return glm::distance(centre_of(a), centre_of(b));
}

/// No corner is cut.
void for_each_step(const Map& map, Cell cell, const auto& visit) {
  for (int y = cell.y - 1; y <= cell.y + 1; ++y) {
    for (int x = cell.x - 1; x <= cell.x + 1; ++x) {
      if (Cell(x, y) != cell && map.open({x, y}) && map.open({x, cell.y}) && map.open({cell.x, y}))
        visit(Cell(x, y));
    }
  }
}

bool walkable(const Map& map, Vec2 from, Vec2 to) {
  constexpr double shoulder = 0.4;
  const Vec2 side = left_of(direction_of(to - from)) * shoulder;
  return std::isinf(map.reach(from + side, to, Ground::cover)) &&
         std::isinf(map.reach(from - side, to, Ground::cover));
}

}  // namespace

Walks::Walks(const Map& map, Cell goal, std::optional<Cell> only_from)
    : map_(&map), metres_(map.cells.size(), INFINITY) {
  using Entry = std::tuple<double, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  const auto reach = [&](Cell cell, double metres) {
    if (static_cast<float>(metres) >= from(cell)) return;
    metres_[map.index_of(cell)] = static_cast<float>(metres);
    frontier.emplace(metres + metres_between(cell, only_from.value_or(cell)), cell.x, cell.y);
  };
  for (reach(goal, 0); !frontier.empty();) {
    const Cell cell(std::get<1>(frontier.top()), std::get<2>(frontier.top()));
    if (cell == only_from) break;
    frontier.pop();
    for_each_step(map, cell, [&](Cell next) { reach(next, from(cell) + metres_between(cell, next)); });
  }
}

Cell Walks::step_from(Cell cell) const {
  Cell best = cell;
  double least = INFINITY;
  for_each_step(*map_, cell, [&](Cell next) {
    const double metres = from(next) + metres_between(cell, next);
    if (from(next) >= from(cell) || metres >= least) return;
    best = next;
    least = metres;
  });
  return best;
}

Vec2 waypoint(const Map& map, Vec2 from, Vec2 to) {
  constexpr int cells_ahead = 8;
  if (walkable(map, from, to)) return to;
  const Walks walks(map, cell_at(to), cell_at(from));
  Cell cell = walks.step_from(cell_at(from));
  if (cell == cell_at(from)) return to;
  for (int ahead = 0; ahead < cells_ahead && walkable(map, from, centre_of(walks.step_from(cell))); ++ahead)
    cell = walks.step_from(cell);
  return centre_of(cell);
}

}  // namespace understudy::squad
