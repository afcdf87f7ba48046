#include "engine/rules/route.hpp"

#include <algorithm>

#include "engine/pace.hpp"
#include "engine/play/rule_type.hpp"

namespace understudy {
namespace {

/// A quarterback behind the line is only bringing the ball to someone else.
bool carrying(const Turn& turn) {
  const Ball& ball = turn.world.ball;
  const Player& self = turn.world.players[turn.self];
  return ball.holder == turn.self && ball.committed && (self.role != "QB" || self.position.x > ball.lineup.x);
}

const bool registered =
    register_rule({.name = "route",
                   .about = "Runs along a path",
                   .parameters = {Parameter::path("path"), Parameter::speed(),
                                  Parameter::choice("end", {"stop", "settle", "run"})},
                   .make = [](const Parameters& given) -> Cloned<Rule> {
                     using enum RouteRule::End;
                     const std::string end = given.text("end");
                     return std::make_unique<RouteRule>(given.path("path"), given.number("speed"),
                                                        end == "settle" ? settle
                                                        : end == "run"  ? run
                                                                        : stop);
                   }});

}  // namespace

RouteRule::RouteRule(std::vector<Vec2> path, double speed, End end)
    : points_(std::move(path)), speed_(speed), end_(end) {
  points_.insert(points_.begin(), Vec2{});
  points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
  constexpr double out_of_sight = 150;
  if (end == End::run && last() > 0) points_.back() += direction_of(leg_to(last())) * out_of_sight;
}

void RouteRule::start(const Turn& turn) {
  const Vec2 shift = turn.world.players[turn.self].position - points_.front();
  for (Vec2& point : points_) point += shift;
  next_ = 1;
  late_ = turn.world.ball.committed && *turn.world.ball.committed <= turn.world.time;
}

bool RouteRule::finished(const Turn& turn) const {
  constexpr double near_enough = 0.1;
  constexpr double all_but_stopped = 1.5;
  if (carrying(turn) && !late_ && turn.world.time_of("catch")) return true;
  if (next_ != last()) return next_ > last();
  const Player& self = turn.world.players[turn.self];
  if (end_ == End::settle && !carrying(turn)) return false;
  return left_of_leg(self) < near_enough && (carrying(turn) || glm::length(self.velocity) < all_but_stopped);
}

void RouteRule::steer(const Turn& turn, Intent& intent) {
  const Player& self = turn.world.players[turn.self];
  while (next_ < last() && left_of_leg(self) < cutting_distance(self)) ++next_;
  const bool settling = end_ == End::settle && next_ == last() && !carrying(turn);
  intent.destination = settling ? window(turn) : points_[next_];
  intent.arrive = next_ == last() && !carrying(turn);
  intent.speed = std::min(speed_, speed_for_corners(self, !carrying(turn)));
  intent.closing = speed_;
  intent.beyond = std::span(points_).subspan(next_ + 1);
  intent.yields = !late_;
}

Vec2 RouteRule::window(const Turn& turn) const {
  constexpr double wanted_room = 5;
  constexpr double longest_slide = 3;
  const Vec2 spot = points_.back();
  double slide = 0;
  for (const Player& other : turn.world.players) {
    if (other.team == turn.world.players[turn.self].team) continue;
    const double crowding = std::max(0.0, wanted_room - glm::distance(other.position, spot));
    slide += crowding * std::clamp(spot.y - other.position.y, -1.0, 1.0);
  }
  return spot + Vec2(0, std::clamp(slide, -longest_slide, longest_slide));
}

double RouteRule::left_of_leg(const Player& self) const {
  return glm::dot(points_[next_] - self.position, direction_of(leg_to(next_)));
}

/// He starts his cut early enough to be halfway through it at the corner, or he would swing wide.
double RouteRule::cutting_distance(const Player& self) const {
  constexpr double shortest = 0.2;
  const Vec2 in = direction_of(leg_to(next_));
  const Vec2 out = direction_of(leg_to(next_ + 1));
  const double speed = std::min(glm::length(self.velocity), turning_speed(self, in, out));
  const double seconds = speed * glm::distance(in, out) / braking(self);
  return std::max(shortest, speed * seconds / 2);
}

/// The most from which he can still slow down for every corner ahead, and for the end if he stops there.
double RouteRule::speed_for_corners(const Player& self, bool stops) const {
  double speed = self.top_speed;
  double distance = glm::distance(self.position, points_[next_]);
  for (std::size_t corner = next_; corner < last() && approach_speed(self, distance) < speed; ++corner) {
    speed = std::min(speed,
                     approach_speed(self, distance, turning_speed(self, leg_to(corner), leg_to(corner + 1))));
    distance += glm::length(leg_to(corner + 1));
  }
  return stops ? std::min(speed, approach_speed(self, distance)) : speed;
}

}  // namespace understudy
