#include "games/soccer/ball.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace understudy::soccer {
namespace {

/// How far the ball's centre can go.
constexpr Vec2 walls{half_length - ball_radius, half_width - ball_radius};

/// Folds a coordinate that is past a wall back over it.
bool rebound(double& coordinate, double wall) {
  if (std::abs(coordinate) <= wall) return false;
  coordinate = std::copysign(2 * wall, coordinate) - coordinate;
  return true;
}

}  // namespace

void roll(Ball& ball) {
  const double speed = glm::length(ball.velocity);
  const double loss = friction * tick_length;
  ball.velocity *= speed > loss ? 1 - loss / speed : 0;
  ball.position += ball.velocity * tick_length;
  if (rebound(ball.position.y, walls.y)) ball.velocity.y = -ball.velocity.y;
  if (std::abs(ball.position.y) >= half_goal && rebound(ball.position.x, walls.x)) {
    ball.velocity.x = std::copysign(ball.velocity.x, -ball.position.x);
  }
}

BallPath::BallPath(Vec2 position, Vec2 velocity)
    : start_(position),
      direction_(direction_of(velocity)),
      speed_(glm::length(velocity)),
      duration_(speed_ / friction) {}

Vec2 BallPath::after(double seconds) const {
  const double time = std::min(seconds, duration_);
  Vec2 place = start_ + direction_ * (speed_ - friction * time / 2) * time;
  if (std::abs(place.x) > walls.x && direction_.x != 0) {
    const Vec2 at_end = start_ + direction_ * (std::copysign(walls.x, place.x) - start_.x) / direction_.x;
    if (std::abs(at_end.y) < half_goal) return at_end;
  }
  rebound(place.x, walls.x);
  rebound(place.y, walls.y);
  return glm::clamp(place, -walls, walls);
}

Vec2 BallPath::ahead_of(Vec2 point) const {
  return speed_ > 0 ? after(glm::distance(start_, point) / speed_) : start_;
}

Vec2 BallPath::nearest_to(Vec2 point) const {
  return start_ + direction_ * std::clamp(glm::dot(point - start_, direction_), 0.0, speed_ * duration_ / 2);
}

double BallPath::meeting_time(Vec2 runner) const {
  constexpr double shortest_step = 0.03;
  double time = 0;
  while (time < duration_) {
    const double gap = glm::distance(after(time), runner) - player_radius - running_speed * time;
    if (gap <= 0) return time;
    // The gap cannot close sooner than this.
    time += std::max(gap / (running_speed + speed_ - friction * time), shortest_step);
  }
  return std::max(duration_, (glm::distance(end(), runner) - player_radius) / running_speed);
}

}  // namespace understudy::soccer
