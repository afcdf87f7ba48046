#include "engine/rules/target.hpp"

#include "engine/game.hpp"
#include "engine/play/grammar.hpp"

namespace understudy {
namespace {

std::optional<Target::Sighting> sighting_of(const World& world, std::optional<PlayerId> id) {
  if (!id) return std::nullopt;
  return Target::Sighting{world.players[*id].position, world.players[*id].velocity, id};
}

std::optional<PlayerId> opponent_nearest(const World& world, PlayerId player) {
  const Player& self = world.players[player];
  std::optional<PlayerId> nearest;
  double least = INFINITY;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& other = world.players[id];
    const double gap = glm::distance(other.position, self.position);
    if (other.team == self.team || other.lost || gap >= least) continue;
    nearest = id;
    least = gap;
  }
  return nearest;
}

}  // namespace

std::optional<Target::Sighting> Target::find(const Turn& turn) const {
  if (turn.briefing == nullptr) return find(turn.world);
  if (const auto role = turn.briefing->cast->find(name); role != turn.briefing->cast->end())
    return role->second.empty() ? std::nullopt : sighting_of(turn.world, role->second.front());
  if (name == nearest_opponent) return sighting_of(turn.world, opponent_nearest(turn.world, turn.self));
  const auto& places = turn.game.info.grammar->places;
  const auto place = places.find(name);
  return place != places.end() ? Sighting{place->second(turn.world, turn.self)} : find(turn.world);
}

std::optional<Target::Sighting> Target::find(const World& world) const {
  if (name == ball) return Sighting{world.ball.position, world.ball.velocity, world.ball.holder};
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    if (world.players[id].name == name) return sighting_of(world, id);
  }
  return name == carrier ? sighting_of(world, carrier_of(world)) : std::nullopt;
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
