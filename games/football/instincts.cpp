#include <algorithm>
#include <cmath>

#include "engine/pace.hpp"
#include "engine/rules/chase.hpp"
#include "games/football/contact.hpp"
#include "games/football/lines.hpp"
#include "games/football/motion.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

constexpr double sees_a_pass = 0.4;
constexpr double sees_a_run = 0.6;

struct Threat {
  Vec2 position{};
  Vec2 velocity{};
  double acceleration = 0;
};

/// How far downfield the runner gets this way before someone can reach him.
double daylight(const Player& runner, Vec2 way, std::span<const Threat> threats) {
  constexpr double stride_seconds = 0.15;
  constexpr int strides = 12;
  constexpr double reach = 1.1;
  Vec2 at = runner.position;
  Vec2 velocity = runner.velocity;
  for (int stride = 1; stride <= strides; ++stride) {
    velocity += no_longer_than(1.5 * runner.acceleration * stride_seconds, way * runner.top_speed - velocity);
    at += velocity * stride_seconds;
    const double time = stride * stride_seconds;
    const auto stops_him = [&](const Threat& threat) {
      const double gap = glm::distance(threat.position + threat.velocity * time, at);
      return gap < reach + threat.acceleration * time * time / 2;
    };
    if (!lines::in_bounds(at) || std::ranges::any_of(threats, stops_him)) break;
  }
  // Falling forwards counts, which also makes him head upfield when he is cornered.
  return at.x + way.x;
}

Intent run_for_daylight(const World& world, std::span<const Intent> intents, PlayerId carrier) {
  constexpr int ways_each_side = 6;
  constexpr double radians_apart = 0.22;
  const Player& runner = world.players[carrier];
  std::vector<Threat> threats;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& other = world.players[id];
    if (other.team == runner.team || state_of(world).beaten_until[id] > world.time) continue;
    const bool blocked = is_blocked(world.players, intents, id);
    threats.push_back({other.position, other.velocity, blocked ? 0 : other.acceleration});
  }
  Vec2 best{};
  double farthest = -INFINITY;
  for (int turn = -ways_each_side; turn <= ways_each_side; ++turn) {
    const Vec2 way{std::cos(turn * radians_apart), std::sin(turn * radians_apart)};
    const double gain = daylight(runner, way, threats);
    if (gain <= farthest) continue;
    farthest = gain;
    best = way;
  }
  return {.destination = runner.position + best * 10.0, .arrive = false};
}

/// He runs his route, breaks and all, until the ball is nearly there.
bool tracks_the_ball(const World& world, PlayerId receiver, const Intent& intent) {
  constexpr double time_to_adjust = 0.7;
  const std::optional<Ball::Landing>& landing = world.ball.landing;
  if (!state_of(world).pass || !landing || landing->receiver != receiver) return false;
  return !intent.destination || landing->time - world.time < time_to_adjust;
}

/// One who runs on turns upfield along the sideline, and stops at the back of the end zone.
std::optional<Intent> staying_in_bounds(const Player& self, Intent intent) {
  constexpr double running_on = 60;
  constexpr double margin = 2;
  if (!intent.destination || !intent.beyond.empty() ||
      glm::distance(self.position, *intent.destination) < running_on)
    return std::nullopt;
  const double stopping = glm::dot(self.velocity, self.velocity) / (2 * braking(self)) + margin;
  const Vec2 ahead = self.position + direction_of(*intent.destination - self.position) * stopping;
  if (lines::in_bounds(ahead)) return std::nullopt;
  intent.destination = {std::min(ahead.x + margin, lines::end - margin),
                        std::clamp(ahead.y, margin, lines::far_sideline - margin)};
  return intent;
}

std::optional<Intent> instinct_of(const World& world, std::span<const Intent> intents, PlayerId id) {
  const State& state = state_of(world);
  const Player& self = world.players[id];
  const Ball& ball = world.ball;
  // One who is driven may finish his route.
  if (state.outcome)
    return state.halted.contains(id) && world.orders[id].part != Orders::Part::by_hand
               ? std::optional(Intent{})
               : std::nullopt;
  if (const auto trail = state.trailing.find(id); trail != state.trailing.end() && !world.time_of("snap")) {
    const Player& man = world.players[trail->second];
    return Intent{.destination = self.lineup + Vec2(0, man.position.y - man.lineup.y),
                  .drift = {0, man.velocity.y}};
  }
  if (state.beaten_until[id] > world.time) return Intent{};
  if (tracks_the_ball(world, id, intents[id])) return meeting(self, *ball.landing, world.time);
  if (self.team == 0 && ball.holder != id) {
    if (std::optional<Intent> turning = staying_in_bounds(self, intents[id])) return turning;
  }
  if (!intents[id].yields || !ball.committed) return std::nullopt;
  // A policy does its own running, and has no tackle to make on a ball that is on a track.
  if (intents[id].acceleration && (self.team == 0 || state.ball_track)) return std::nullopt;
  if (ball.holder == id && state.carriers.empty() && !intents[id].destination)
    return run_for_daylight(world, intents, id);
  if (!state.referee) return std::nullopt;
  if (self.team == 0) {
    constexpr double jog = 3;
    const bool beside_the_point =
        intents[id].destination && ball.holder && ball.holder != id && world.time_of("catch");
    return beside_the_point ? std::optional(Intent{.destination = ball.position, .speed = jog})
                            : std::nullopt;
  }
  return chase(world, id, world.time_of("pass") ? sees_a_pass : sees_a_run);
}

}  // namespace

std::vector<Intent> with_instincts(const World& world, std::span<const Intent> intents) {
  std::vector<Intent> acted(intents.begin(), intents.end());
  for (PlayerId id = 0; id < acted.size(); ++id) {
    if (!intents[id].placement) acted[id] = instinct_of(world, intents, id).value_or(intents[id]);
  }
  if (!state_of(world).referee) return acted;
  // A blocked defender has no hand free to hold the runner.
  for (PlayerId id = 0; id < acted.size(); ++id) {
    if (world.players[id].team == 1 && acted[id].blocking == world.ball.holder &&
        is_blocked(world.players, acted, id))
      acted[id].blocking.reset();
  }
  return acted;
}

}  // namespace understudy::football
