#include "engine/rules/chase.hpp"

#include <algorithm>

#include "engine/pace.hpp"

namespace understudy {
namespace {

/// Takes the angle on a runner who will turn upfield, and slows down to meet one who is coming at him.
Intent cut_off(const Player& self, Target::Sighting runner) {
  constexpr double turning_upfield = 1.5;
  constexpr double fastest_runner = 10;
  constexpr double glance = 0.1;
  constexpr int glances = 40;
  constexpr double arm = 0.5;
  constexpr double under_control = 3.5;
  constexpr double seconds_to_meet = 1.67;
  const Vec2 velocity = no_longer_than(
      fastest_runner, runner.velocity + Vec2(self.team == 0 ? -turning_upfield : turning_upfield, 0));
  Vec2 point = runner.position;
  for (int look = 0; look < glances && shortfall(self, point, look * glance) > arm; ++look) {
    point += velocity * glance;
  }
  Intent intent{.destination = point, .arrive = false, .blocking = runner.player};
  const Vec2 offset = self.position - runner.position;
  const bool head_on = glm::dot(direction_of(offset), direction_of(velocity)) > 0.8;
  if (head_on) intent.speed = std::max(under_control, glm::length(offset) / seconds_to_meet);
  return intent;
}

}  // namespace

Intent pursuit(const Player& self, const Target::Sighting& target, double speed) {
  constexpr double longest_lead_seconds = 2;
  constexpr int refinements = 6;
  Vec2 point = target.position;
  for (int round = 0; round < refinements; ++round) {
    const double seconds = glm::distance(self.position, point) / std::min(speed, self.top_speed);
    point = target.position + target.velocity * std::min(seconds, longest_lead_seconds);
  }
  return {.destination = point, .speed = speed, .arrive = false, .blocking = target.player};
}

double shortfall(const Player& self, Vec2 point, double seconds) {
  seconds = std::max(seconds, 0.0);
  const Vec2 way = direction_of(point - self.position);
  const double along = glm::dot(self.velocity, way);
  const double speed = std::clamp(along, 0.0, self.top_speed);
  // First he must shed the speed that takes him elsewhere.
  const double turning = std::min(seconds, glm::distance(self.velocity, way * speed) / braking(self));
  const double gaining = std::min(seconds - turning, (self.top_speed - speed) / self.acceleration);
  const double gone = speed * seconds + std::min(along, 0.0) * turning / 2 +
                      self.acceleration * gaining * (seconds - turning - gaining / 2);
  return glm::distance(self.position, point) - gone;
}

Intent meeting(const Player& self, const Ball::Landing& landing, double now) {
  constexpr double last_moment = 0.1;
  const double left = std::max(landing.time - now, last_moment);
  return {.destination = landing.point,
          .speed = glm::distance(self.position, landing.point) / left,
          .arrive = false};
}

std::optional<Intent> chase(const World& world, PlayerId defender, double reaction) {
  const Ball& ball = world.ball;
  if (!ball.committed || world.time < *ball.committed + reaction) return std::nullopt;
  const Player& self = world.players[defender];
  if (!ball.landing) return cut_off(self, {ball.position, ball.velocity, ball.holder});

  constexpr double worth_a_try = 1;
  const Ball::Landing& landing = *ball.landing;
  const double left = landing.time - world.time;
  if (!landing.receiver || shortfall(self, landing.point, left) < worth_a_try)
    return meeting(self, landing, world.time);
  const Vec2 velocity = world.players[*landing.receiver].velocity;
  return cut_off(self, {landing.point - velocity * left, velocity});
}

}  // namespace understudy
