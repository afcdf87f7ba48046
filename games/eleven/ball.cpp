#include "games/eleven/ball.hpp"

#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

constexpr double drag = 0.6;  // The share of its speed that a loose ball loses in a second.
constexpr double gravity = 9.81;

/// To the nearer of two team-mates picked at random, and never quite true.
void pass_on(World& world, PlayerId kicker) {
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

}  // namespace

double flight_seconds(Kick kind, double distance) {
  constexpr std::array least{0.35, 0.95, 0.6, 0.1};
  return least[kind] + distance / (kind == pass ? 17 : 24);
}

void kick(World& world, PlayerId kicker, const Intent::Strike& strike) {
  constexpr std::array heights_on_arrival{0.0, 0.3, 1.7, 0.7};
  const auto kind = static_cast<Kick>(strike.kind);
  Ball& ball = world.ball;
  const Vec2 way = strike.aim - Vec2(ball.position);
  const double seconds = flight_seconds(kind, glm::length(way));
  const double climb = (heights_on_arrival[kind] - ball.position.z) / seconds + gravity * seconds / 2;
  ball.velocity = {way * (drag / (1 - std::exp(-drag * seconds))), kind == pass ? 0 : climb};
  ball.holder.reset();
  ball.landing = {strike.aim, world.time + seconds, strike.receiver};
  state_of(world).last_kicker = kicker;
  state_of(world).kicked_at = world.time;
  world.announce(kind == shoot ? "shot" : "pass", kicker);
}

void roll(Ball& ball) {
  ball.velocity -= Vec3(Vec2(ball.velocity) * drag, gravity) * tick;
  ball.position += ball.velocity * tick;
  if (ball.position.z < 0) ball.position.z = ball.velocity.z = 0;
}

void keep_ball_moving(World& world) {
  State& state = state_of(world);
  Ball& ball = world.ball;
  roll(ball);
  ball.position = {glm::clamp(Vec2(ball.position), -state.pitch / 2.0, state.pitch / 2.0), ball.position.z};
  if (state.last_kicker) state.possession[world.players[*state.last_kicker].team] += tick;
  if (world.time < state.kicked_at + 1) return;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& player = world.players[id];
    if (!player.lost && glm::distance(Vec3(player.position, 0), ball.position) < 0.8)
      return pass_on(world, id);
  }
}

}  // namespace understudy::eleven
