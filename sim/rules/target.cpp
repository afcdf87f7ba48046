#include "sim/rules/target.hpp"

namespace understudy {

std::optional<Target::Sighting> Target::find(const World& world) const {
  if (name == ball) return Sighting{world.ball.position, world.ball.velocity, world.ball.holder};
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& player = world.players[id];
    if (player.name == name) return Sighting{player.position, player.velocity, id};
  }
  return std::nullopt;
}

}  // namespace understudy
