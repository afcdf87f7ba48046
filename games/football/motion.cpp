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
/// Of his top speed, with one arm round the ball.
constexpr double with_the_ball = 0.93;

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

/// He faces the way that he runs, unless he is slow enough to watch what he must: a back pedals, a passer
/// drops and a blocker gives ground.
Vec2 way_to_face(const World& world, std::span<const Intent> intents, PlayerId id) {
  constexpr double fastest_pedal = 4.2;
  const Player& self = world.players[id];
  const Ball& ball = world.ball;
  const double speed = glm::length(self.velocity);
  const bool dropback = !ball.committed || *ball.committed > world.time;
  if (const std::optional<PlayerId> man = intents[id].blocking;
      man && within_reach(self, world.players[*man]))
    return world.players[*man].position - self.position;
  if (speed < fastest_pedal && !state_of(world).outcome && world.time_of("snap")) {
    if (self.team == 0 && dropback && (self.role == "OL" || self.role == "QB")) return {1, 0};
    const Vec2 to_ball = direction_of(Vec2(ball.position) - self.position);
    if (self.team == 1) return to_ball + Vec2(dropback ? -1 : 0, 0);
    if (speed < walking_speed && dropback && self.position.x > ball.lineup.x) return to_ball;
  }
  return speed > walking_speed ? self.velocity : self.heading;
}

Vec2 turned_towards(Vec2 heading, Vec2 way) {
  constexpr double most = 9 * tick;
  const double turn = std::atan2(glm::dot(way, left_of(heading)), glm::dot(way, heading));
  return rotated(heading, std::clamp(turn, -most, most));
}

}  // namespace

void move_players(World& world, std::span<const Intent> intents) {
  const State& state = state_of(world);
  std::vector<Vec2> wanted;
  wanted.reserve(intents.size());
  for (PlayerId id = 0; id < intents.size(); ++id) {
    wanted.push_back(wanted_velocity(world.players[id], intents[id]));
    if (world.ball.holder == id && !intents[id].acceleration)
      wanted[id] = no_longer_than(with_the_ball * world.players[id].top_speed, wanted[id]);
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
    const std::optional<Vec2> tracked = intents[id].placement ? intents[id].placement->facing : std::nullopt;
    player.heading = tracked ? *tracked : turned_towards(player.heading, way_to_face(world, intents, id));
  }
  if (state.collisions) collide(world, intents);
}

}  // namespace understudy::football
