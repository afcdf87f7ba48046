#include "sim/rules/target.hpp"

namespace understudy {

std::optional<Target::Sighting> Target::find(const World& world) const {
  if (name == ball) return Sighting{world.ball.position, world.ball.velocity, world.ball.holder};
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& player = world.players[id];
    if (player.name == name) return Sighting{player.position, player.velocity, id};
  }
  const std::optional<PlayerId> id = name == carrier ? carrier_of(world) : std::nullopt;
  if (!id) return std::nullopt;
  return Sighting{world.players[*id].position, world.players[*id].velocity, id};
}

std::optional<PlayerId> carrier_of(const World& world) {
  if (world.ball.holder) return world.ball.holder;
  if (world.ball.landing) return world.ball.landing->receiver;
  std::optional<PlayerId> nearest;
  double least = 2 * metres_per_yard;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const double gap = glm::distance(world.players[id].position, Vec2(world.ball.position));
    if (world.players[id].team != 0 || gap >= least) continue;
    nearest = id;
    least = gap;
  }
  return nearest;
}

}  // namespace understudy
