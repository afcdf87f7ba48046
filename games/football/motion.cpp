#include "games/football/motion.hpp"

#include <algorithm>

#include "engine/pace.hpp"
#include "games/football/contact.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

constexpr double fastest_human = 12.5;
/// Below this speed a player can set off in any direction.
constexpr double walking_speed = 1;

Vec2 wanted_velocity(const Player& player, const Intent& intent) {
  if (intent.acceleration) return player.velocity + *intent.acceleration * tick;
  if (!intent.destination) return {};
  double limit = std::min(intent.speed, player.top_speed);
  const Vec2 offset = *intent.destination - player.position;
  double closing = limit;
  if (intent.arrive) {
    // The velocity is for the end of this tick, by when he is nearer; the last step must not overshoot.
    const double left = glm::dot(offset - (player.velocity - intent.drift) * tick, direction_of(offset));
    closing = std::min(approach_speed(player, std::max(left, 0.0)), glm::length(offset) / (2 * tick));
  }
  const Vec2 wanted = intent.drift + direction_of(offset) * std::min(closing, intent.closing);
  if (glm::length(player.velocity) > walking_speed) {
    limit = std::min(limit, turning_speed(player, player.velocity, wanted));
  }
  return no_longer_than(limit, wanted);
}

/// As near to the wanted velocity as his legs get him in a tick. He gains speed at his acceleration, but
/// sheds it, sideways too, at his braking.
Vec2 stride_towards(const Player& player, Vec2 wanted) {
  const Vec2 way = direction_of(wanted);
  const double reachable = std::max(0.0, glm::dot(player.velocity, way)) + player.acceleration * tick;
  const Vec2 change = no_longer_than(reachable, wanted) - player.velocity;
  return player.velocity + no_longer_than(braking(player) * tick, change);
}

}  // namespace

void move_players(World& world, std::span<const Intent> intents) {
  const State& state = state_of(world);
  std::vector<Vec2> wanted;
  wanted.reserve(intents.size());
  for (PlayerId id = 0; id < intents.size(); ++id) {
    wanted.push_back(wanted_velocity(world.players[id], intents[id]));
  }
  if (state.collisions) allow_for_contact(world, intents, wanted);

  for (PlayerId id = 0; id < intents.size(); ++id) {
    Player& player = world.players[id];
    if (const auto& placement = intents[id].placement) {
      player.position = placement->position;
      player.velocity = placement->velocity;
    } else {
      const double limit = state.timed.contains(id) ? player.top_speed : fastest_human;
      const Vec2 velocity =
          intents[id].acceleration ? no_longer_than(limit, wanted[id]) : stride_towards(player, wanted[id]);
      player.position += (player.velocity + velocity) * (tick / 2);
      player.velocity = velocity;
    }
    if (glm::length(player.velocity) > walking_speed) player.heading = direction_of(player.velocity);
  }
  if (state.collisions) collide(world, intents);
}

}  // namespace understudy::football
