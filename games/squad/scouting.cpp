#include "games/squad/scouting.hpp"

#include <algorithm>

#include "engine/team/casting.hpp"

namespace understudy::squad {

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

}  // namespace understudy::squad
