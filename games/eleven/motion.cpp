#include "games/eleven/motion.hpp"

#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

constexpr double drag = 0.6;  // The share of its speed that a loose ball loses in a second.
constexpr double gravity = 9.81;

void move(Player& player, const Intent& intent) {
  if (intent.placement) {
    player.position = intent.placement->position;
    player.velocity = intent.placement->velocity;
  } else {
    const Vec2 way =
        no_longer_than(intent.speed, intent.destination.value_or(player.position) - player.position);
    const Vec2 push = intent.acceleration.value_or(acceleration_towards(way, player));
    player.velocity =
        no_longer_than(top_speed, player.velocity + no_longer_than(top_acceleration, push) * tick);
    player.position += player.velocity * tick;
  }
  if (glm::length(player.velocity) > 0.5) player.heading = direction_of(player.velocity);
}

/// To the nearer of two team-mates picked at random, and never quite true.
void pass(World& world, PlayerId kicker) {
  const Player& self = world.players[kicker];
  std::vector<Vec2> mates;
  for (const Player& mate : world.players) {
    if (&mate != &self && mate.team == self.team && in_field(mate))
      mates.push_back(mate.position - self.position);
  }
  if (mates.empty()) return;
  const Vec2 first = mates[world.random.below(mates.size())];
  const Vec2 second = mates[world.random.below(mates.size())];
  const Vec2 way = (glm::length(first) < glm::length(second) ? first : second) +
                   3.0 * Vec2{world.random.normal(), world.random.normal()};
  world.ball.velocity = {way * (1.2 * drag), glm::length(way) > 25 ? 7 : 0};
  state_of(world).last_kicker = kicker;
  state_of(world).kicked_at = world.time;
  world.announce("pass", kicker);
}

void play_ball(World& world) {
  State& state = state_of(world);
  Ball& ball = world.ball;
  ball.velocity -= Vec3(Vec2(ball.velocity) * drag, gravity) * tick;
  ball.position += ball.velocity * tick;
  if (ball.position.z < 0) ball.position.z = ball.velocity.z = 0;
  ball.position = {glm::clamp(Vec2(ball.position), -state.pitch / 2.0, state.pitch / 2.0), ball.position.z};
  if (state.last_kicker) state.possession[world.players[*state.last_kicker].team] += tick;
  if (world.time < state.kicked_at + 1) return;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& player = world.players[id];
    if (!player.lost && glm::distance(Vec3(player.position, 0), ball.position) < 0.8) return pass(world, id);
  }
}

}  // namespace

Vec2 acceleration_towards(Vec2 velocity, const Player& player) {
  constexpr double response_seconds = 0.4;
  return no_longer_than(top_acceleration, (velocity - player.velocity) / response_seconds);
}

void advance(World& world, std::span<const Intent> intents) {
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    if (!world.players[id].lost) move(world.players[id], intents[id]);
  }
  const std::optional<Track<Vec3>>& track = state_of(world).ball_track;
  if (!track) return play_ball(world);
  const double next = world.time + tick - state_of(world).tracks_began;
  world.ball.position = track->position(next);
  world.ball.velocity = track->velocity(next);
}

}  // namespace understudy::eleven
