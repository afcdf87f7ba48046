#include "games/soccer/view.hpp"

#include <algorithm>
#include <limits>

namespace understudy::soccer {
namespace {

constexpr double nobody = std::numeric_limits<double>::infinity();

/// The share of what a receiver could run during a pass that he is asked to.
constexpr double lead_share = 0.3;

}  // namespace

View::View(const World& world, int team)
    : ball(turned_for(team, Vec2(world.ball.position))),
      ball_velocity(turned_for(team, Vec2(world.ball.velocity))) {
  for (Shirt shirt = 0; shirt < team_size; ++shirt) {
    const Player& mate = world.players[player_of(team, shirt)];
    mates[shirt] = turned_for(team, mate.position);
    velocities[shirt] = turned_for(team, mate.velocity);
    headings[shirt] = turned_for(team, mate.heading);
    opponents[shirt] = turned_for(team, world.players[player_of(1 - team, shirt)].position);
  }
}

double View::clearance(const Lane& lane) const {
  const double length = glm::distance(lane.from, lane.to);
  const double speed = kick_speed(lane.kick, length) * lane.power;
  if (length == 0 || !travel_time(length, speed)) return -wide_open;
  const Vec2 along = (lane.to - lane.from) / length;
  double least = wide_open;
  for (const Vec2 opponent : opponents) {
    const double ahead = glm::dot(opponent - lane.from, along);
    if (ahead < 0) continue;
    if (within(opponent, lane.from, length)) {
      const double reach =
          running_speed * travel_time(ahead, speed).value_or(0) + ball_radius + player_radius;
      least = std::min(least, std::abs(glm::dot(opponent - lane.from, left_of(along))) - reach);
    } else if (lane.receiver) {
      least = std::min(least, glm::distance(opponent, lane.to) - glm::distance(*lane.receiver, lane.to));
    }
  }
  return std::max(least, -wide_open);
}

std::array<Vec2, 3> View::pass_points(Vec2 receiver, double power) const {
  const Vec2 way = receiver - ball;
  const double distance = glm::length(way);
  const double time = travel_time(distance, kick_speed(Kick::pass, distance) * power).value_or(0);
  const double radius = lead_share * running_speed * time;
  if (radius >= distance) return {receiver, receiver, receiver};
  // The tangents from the ball to the circle that he can cover.
  const double sine = radius / distance;
  const Vec2 middle = receiver - way * square(sine);
  const Vec2 aside = left_of(way) * sine * std::sqrt(1 - square(sine));
  return {middle + aside, receiver, middle - aside};
}

Shirt View::nearest_to(Vec2 point, std::optional<Shirt> except) const {
  Shirt nearest = keeper;
  double least = nobody;
  for (Shirt shirt = 0; shirt < team_size; ++shirt) {
    const double squared = glm::dot(mates[shirt] - point, mates[shirt] - point);
    if (shirt == except || squared >= least) continue;
    least = squared;
    nearest = shirt;
  }
  return nearest;
}

double View::nearest_opponent(Vec2 point) const {
  double least = nobody;
  for (const Vec2 opponent : opponents) least = std::min(least, glm::distance(opponent, point));
  return least;
}

double View::nearest_opponent_in_front(Shirt shirt) const {
  double least = nobody;
  for (const Vec2 opponent : opponents) {
    const Vec2 way = opponent - mates[shirt];
    if (glm::dot(way, headings[shirt]) > 0) least = std::min(least, glm::length(way));
  }
  return least;
}

}  // namespace understudy::soccer
