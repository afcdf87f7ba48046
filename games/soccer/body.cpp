#include "games/soccer/body.hpp"

#include <algorithm>
#include <numbers>

#include <glm/common.hpp>

#include "games/soccer/ball.hpp"

namespace understudy::soccer {
namespace {

/// Steering forces are in the book's terms: a wanted change of velocity, of which a tick gives 1 / mass.
constexpr double max_force = pixel_per_tick;
constexpr double mass = 3;
constexpr double max_turn = 0.4;  // Radians a tick.
constexpr double braking = 0.8;
constexpr double speed_with_ball = 1.2 * pixel_per_tick;
constexpr double arrival_seconds = 3 * tick_length;
constexpr double arrived_range = 2 * pixel;
constexpr double separation_range = 30 * pixel;
constexpr double separation_strength = 10 * pixel * pixel_per_tick;
constexpr Vec2 surround{half_length + 20 * pixel, half_width + 20 * pixel};
constexpr double kick_spread = 0.01 * std::numbers::pi;

using Forces = std::array<Vec2, 2 * team_size>;

Forces separation(const std::vector<Player>& players) {
  Forces forces{};
  for (PlayerId a = 0; a < forces.size(); ++a) {
    for (PlayerId b = 0; b < a; ++b) {
      const Vec2 apart = players[a].position - players[b].position;
      const double squared = glm::dot(apart, apart);
      if (squared >= square(separation_range) || squared == 0) continue;
      forces[a] += apart * separation_strength / squared;
      forces[b] -= apart * separation_strength / squared;
    }
  }
  return forces;
}

/// Nothing when he is to stand.
std::optional<Vec2> steering(const Player& player, const Intent& intent, Vec2 push) {
  Vec2 wanted{};
  if (intent.acceleration) {
    wanted = *intent.acceleration * tick_length * mass;
  } else if (intent.destination && !within(*intent.destination, player.position, arrived_range)) {
    const Vec2 way = *intent.destination - player.position;
    const double distance = glm::length(way);
    double speed = std::min(player.top_speed, intent.speed);
    if (intent.arrive) speed = std::min(speed, distance / arrival_seconds);
    wanted = way * (speed / distance) + intent.drift - player.velocity;
  } else {
    return std::nullopt;
  }
  // Separation comes first in the budget, and counts again with what follows it.
  const Vec2 first = no_longer_than(max_force, push);
  return first + no_longer_than(std::max(max_force - glm::length(first), 0.0), push + wanted);
}

void face(Player& player, Vec2 point) {
  const Vec2 wanted = direction_of(point - player.position);
  if (glm::dot(wanted, player.heading) > std::cos(max_turn)) {
    player.heading = wanted;
  } else {
    player.heading =
        rotated(player.heading, std::copysign(max_turn, glm::dot(wanted, left_of(player.heading))));
  }
}

void run(Player& player, Vec2 force, double top_speed) {
  const double sideways = glm::dot(force, left_of(player.heading)) / max_force;
  player.heading = rotated(player.heading, max_turn * sideways);
  const double speed = glm::length(player.velocity) + glm::dot(force, player.heading) / mass;
  player.velocity = player.heading * std::clamp(speed, 0.0, top_speed);
  // From a standstill with the point straight behind, the force alone would never turn him.
  if (speed <= 0) face(player, player.position + force);
}

}  // namespace

void move_players(World& world, std::span<const Intent> intents, std::optional<PlayerId> on_the_ball) {
  const Forces pushes = separation(world.players);
  const Vec2 ball(world.ball.position);
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    Player& player = world.players[id];
    if (const auto& placement = intents[id].placement) {
      player.position = placement->position;
      player.velocity = placement->velocity;
      if (player.velocity != Vec2{}) player.heading = direction_of(player.velocity);
      continue;
    }
    const std::optional<Vec2> force = steering(player, intents[id], pushes[id]);
    if (!force) {
      player.velocity *= within(player.velocity, {}, 0.01) ? 0 : braking;
      face(player, ball);
    } else if (shirt_of(id) == keeper) {
      player.velocity = no_longer_than(player.top_speed, player.velocity + *force / mass);
      face(player, ball);
    } else {
      const bool slowed = id == on_the_ball && within(player.position, ball, trapping_range);
      run(player, *force, slowed ? speed_with_ball : player.top_speed);
    }
    player.position = glm::clamp(player.position + player.velocity * tick_length, -surround, surround);
  }
}

double facing(const Player& player, Vec2 ball) {
  return ball == player.position ? 1 : glm::dot(player.heading, direction_of(ball - player.position));
}

double kick_speed(Kick::Kind kick, double distance) {
  if (kick == Kick::shot) return 6 * pixel_per_tick;
  if (kick == Kick::dribble) return std::min(std::sqrt(2 * friction * distance), 1.5 * pixel_per_tick);
  const double to_arrive_rolling = std::sqrt(2 * friction * distance + square(speed_with_ball));
  return std::clamp(to_arrive_rolling, 3 * pixel_per_tick, 4.5 * pixel_per_tick);
}

Vec2 kicked_velocity(const Player& player, Vec2 ball, const Intent::Strike& strike, Random& random) {
  const Vec2 velocity =
      direction_of(strike.aim - ball) * kick_speed(strike.kind, glm::distance(ball, strike.aim));
  if (strike.kind == Kick::dribble) return velocity;
  const double one_way = random.uniform();
  return rotated(velocity * facing(player, ball), kick_spread * (one_way - random.uniform()));
}

}  // namespace understudy::soccer
