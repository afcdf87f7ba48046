#include "engine/rules/target.hpp"

#include "engine/game.hpp"
#include "engine/play/grammar.hpp"

namespace understudy {
namespace {

std::optional<Target::Sighting> sighting_of(const World& world, std::optional<PlayerId> id) {
  if (!id) return std::nullopt;
  return Target::Sighting{world.players[*id].position, world.players[*id].velocity, id};
}

}  // namespace

std::optional<Target::Sighting> Target::find(const Turn& turn) const {
  if (turn.briefing == nullptr) return find(turn.world);
  if (const auto role = turn.briefing->cast->find(name); role != turn.briefing->cast->end())
    return role->second.empty() ? std::nullopt : sighting_of(turn.world, role->second.front());
  if (name == nearest_opponent) {
    const Player& self = turn.world.players[turn.self];
    const auto opposes = [&](const Player& other) { return other.team != self.team && !other.lost; };
    return sighting_of(turn.world, nearest_player(turn.world, self.position, opposes));
  }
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
  const auto attacks = [](const Player& player) { return player.team == 0; };
  return nearest_player(world, world.ball.position, attacks, 2 * metres_per_yard);
}

std::optional<PlayerId> nearest_player(const World& world, Vec2 point,
                                       const std::function<bool(const Player&)>& counts, double range) {
  std::optional<PlayerId> nearest;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const double gap = glm::distance(world.players[id].position, point);
    if (gap >= range || !counts(world.players[id])) continue;
    nearest = id;
    range = gap;
  }
  return nearest;
}

}  // namespace understudy
