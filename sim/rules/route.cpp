#include <algorithm>

#include "sim/pace.hpp"
#include "sim/play/rule_type.hpp"

namespace understudy {
namespace {

/// Runs through points that are measured from where he stands as the route begins, and stops at the last.
/// A ball carrier runs on through it, and a catch ends the route that got him open.
class RouteRule final : public CopyableRule<RouteRule> {
 public:
  explicit RouteRule(const Parameters& given) : points_(given.path("path")), speed_(given.speed()) {
    points_.insert(points_.begin(), Vec2{});
    points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
  }

  std::string_view name() const override { return "route"; }

  void start(const Turn& turn) override {
    const Vec2 shift = turn.world.players[turn.self].position - points_.front();
    for (Vec2& point : points_) point += shift;
    next_ = 1;
    late_ = turn.world.ball.committed.has_value();
  }

  bool finished(const Turn& turn) const override {
    constexpr double near_enough = 0.1;
    constexpr double all_but_stopped = 1.5;
    if (carrying(turn) && !late_ && turn.world.time_of("catch")) return true;
    if (next_ != last()) return next_ > last();
    const Player& self = turn.world.players[turn.self];
    return left_of_leg(self) < near_enough &&
           (carrying(turn) || glm::length(self.velocity) < all_but_stopped);
  }

  void steer(const Turn& turn, Intent& intent) override {
    const Player& self = turn.world.players[turn.self];
    while (next_ < last() && left_of_leg(self) < cutting_distance(self)) ++next_;
    intent.destination = points_[next_];
    intent.arrive = next_ == last() && !carrying(turn);
    intent.speed = std::min(speed_, speed_for_corners(self, !carrying(turn)));
    intent.beyond = std::span(points_).subspan(next_ + 1);
    // One that he is given with the ball already on its way is meant for just that.
    intent.yields = !late_;
  }

 private:
  static bool carrying(const Turn& turn) {
    return turn.world.ball.holder == turn.self && turn.world.ball.committed;
  }

  std::size_t last() const { return points_.size() - 1; }
  Vec2 leg_to(std::size_t point) const { return points_[point] - points_[point - 1]; }

  double left_of_leg(const Player& self) const {
    return glm::dot(points_[next_] - self.position, direction_of(leg_to(next_)));
  }

  /// He starts his cut early enough to be halfway through it at the corner, or he would swing wide.
  double cutting_distance(const Player& self) const {
    constexpr double shortest = 0.2;
    const Vec2 in = direction_of(leg_to(next_));
    const Vec2 out = direction_of(leg_to(next_ + 1));
    const double speed = std::min(glm::length(self.velocity), turning_speed(self, in, out));
    const double seconds = speed * glm::distance(in, out) / braking(self);
    return std::max(shortest, speed * seconds / 2);
  }

  /// The most from which he can still slow down for every corner ahead, and for the end if he stops.
  double speed_for_corners(const Player& self, bool stops) const {
    double speed = self.top_speed;
    double distance = glm::distance(self.position, points_[next_]);
    for (std::size_t corner = next_; corner < last() && approach_speed(self, distance) < speed; ++corner) {
      speed = std::min(
          speed, approach_speed(self, distance, turning_speed(self, leg_to(corner), leg_to(corner + 1))));
      distance += glm::length(leg_to(corner + 1));
    }
    return stops ? std::min(speed, approach_speed(self, distance)) : speed;
  }

  std::vector<Vec2> points_;
  double speed_;
  std::size_t next_ = 1;
  bool late_ = false;
};

const bool registered = register_rule(
    {.name = "route",
     .about = "Runs along a path",
     .parameters = {Parameter::path("path"), Parameter::speed()},
     .make = [](const Parameters& given) -> Cloned<Rule> { return std::make_unique<RouteRule>(given); }});

}  // namespace
}  // namespace understudy
