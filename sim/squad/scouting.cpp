#include "sim/squad/scouting.hpp"

#include <algorithm>
#include <cmath>

#include "sim/team/casting.hpp"

namespace understudy::squad {
namespace {

/// Whether the next cell towards the danger is in the way.
bool is_cover(const Map& map, Cell cell, Vec2 danger) {
  const Vec2 way = danger - centre_of(cell);
  return !map.open(
      cell + (std::abs(way.x) > std::abs(way.y) ? Cell(way.x > 0 ? 1 : -1, 0) : Cell(0, way.y > 0 ? 1 : -1)));
}

}  // namespace

std::vector<PlayerId> foes_of(const World& world, PlayerId player) {
  const Player& self = world.players[player];
  std::vector<PlayerId> foes = members_of(world, 1 - self.team);
  if (self.team == 0) std::erase_if(foes, [&](PlayerId foe) { return !state_of(world).soldiers[foe].known; });
  std::ranges::stable_sort(
      foes, {}, [&](PlayerId foe) { return glm::distance(world.players[foe].position, self.position); });
  return foes;
}

bool can_hit(const World& world, PlayerId shooter, PlayerId target) {
  // A threat holds his fire until the squad is well within its own range.
  const double range = world.players[shooter].team == 0 ? 60 : 40;
  const Vec2 from = world.players[shooter].position;
  const Vec2 to = world.players[target].position;
  return glm::distance(from, to) <= range && map_of(world).sees(from, to);
}

Danger danger_to(const World& world, PlayerId player) {
  const State& state = state_of(world);
  const std::vector<PlayerId> foes = foes_of(world, player);
  if (foes.empty() || world.players[player].team != 0) return {state.objective, state.terrain->to_objective};
  return {world.players[foes.front()].position,
          state.terrain->to_threats[foes.front() - state.terrain->map.squad.size()]};
}

Vec2 way_on(const World& world, PlayerId player) {
  constexpr int cells = 3;
  const Danger danger = danger_to(world, player);
  Cell cell = cell_at(world.players[player].position);
  for (int step = 0; step < cells; ++step) cell = danger.walks.step_from(cell);
  return centre_of(cell);
}

std::vector<Cover> cover_near(const World& world, PlayerId player) {
  constexpr int cells_away = 7;
  constexpr std::size_t most = 16;
  const Map& map = map_of(world);
  const Vec2 here = world.players[player].position;
  const Danger danger = danger_to(world, player);
  std::vector<Cover> found;
  for (int y = -cells_away; y <= cells_away; ++y) {
    for (int x = -cells_away; x <= cells_away; ++x) {
      const Cell cell = cell_at(here) + Cell(x, y);
      const Vec2 place = centre_of(cell);
      if (x * x + y * y > cells_away * cells_away || std::isinf(danger.walks.from(cell))) continue;
      if (!is_cover(map, cell, danger.place) || !map.sees(here, place)) continue;
      found.push_back(
          {place, danger.walks.from(here) - danger.walks.from(cell), map.sees(place, danger.place)});
    }
  }
  std::ranges::stable_sort(found, {}, [&](const Cover& cover) { return glm::distance(cover.place, here); });
  found.resize(std::min(found.size(), most));
  return found;
}

}  // namespace understudy::squad
