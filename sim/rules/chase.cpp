#include "sim/rules/chase.hpp"

#include <algorithm>

namespace understudy {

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
  if (ball.landing) return meeting(self, *ball.landing, world.time);
  return pursuit(self, {ball.position, ball.velocity, ball.holder});
}

}  // namespace understudy
