#include "sim/football/reads.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "sim/football/lines.hpp"
#include "sim/football/state.hpp"
#include "sim/pace.hpp"

namespace understudy::football {
namespace {

constexpr double glance = 0.05;

/// A receiver as his passer imagines him: on his route, or else keeping his velocity.
class Forecast {
 public:
  Forecast(const Player& receiver, const Course& course)
      : receiver_(receiver),
        course_(course),
        at_(receiver.position),
        speed_(glm::length(receiver.velocity)) {}

  Vec2 at() const { return at_; }

  void move_on() {
    const std::vector<Vec2>& points = course_.points;
    if (points.empty()) at_ += receiver_.velocity * glance;
    if (next_ == points.size()) return;
    const Vec2 way = points[next_] - at_;
    const bool last = next_ + 1 == points.size();
    const double at_corner = last ? 0 : turning_speed(receiver_, way, points[next_ + 1] - points[next_]);
    speed_ = std::min({speed_ + receiver_.acceleration * glance, course_.speed,
                       approach_speed(receiver_, glm::length(way), at_corner)});
    at_ += no_longer_than(speed_ * glance * KNOB(LEAD, 0.95), way);
    if (glm::length(way) <= speed_ * glance) ++next_;
  }

 private:
  const Player& receiver_;
  const Course& course_;
  Vec2 at_;
  double speed_;
  std::size_t next_ = 0;
};

/// How far short of a point a defender is after `seconds`, if he turns for it as soon as he sees the throw.
double shortfall(const Player& defender, Vec2 point, double seconds) {
  constexpr double reaction = 0.3;
  const double free = std::max(0.0, seconds - reaction);
  const auto coasting = [&](double time) {
    return glm::distance(defender.position + defender.velocity * time, point);
  };
  return std::max(coasting(seconds) - KNOB(TURN, 0.7) * defender.acceleration * free * free / 2,
                  coasting(seconds - free) - defender.top_speed * free);
}

}  // namespace

void note_courses(World& world, std::span<const Intent> intents) {
  for (PlayerId id = 0; Course& course : state_of(world).courses) {
    const Intent& intent = intents[id];
    const double top_speed = world.players[id++].top_speed;
    course.points.clear();
    if (!intent.yields || !intent.destination || intent.placement) continue;
    course.points.push_back(*intent.destination);
    course.points.insert(course.points.end(), intent.beyond.begin(), intent.beyond.end());
    course.speed = intent.arrive ? std::min(intent.speed, top_speed) : top_speed;
  }
}

Read read_of(const World& world, PlayerId passer, PlayerId receiver) {
  constexpr double longest_throw = 60 * metres_per_yard;
  constexpr double toe_room = 0.7;
  const Player& self = world.players[passer];
  Forecast forecast(world.players[receiver], state_of(world).courses[receiver]);
  Flight flight{self.position, forecast.at()};
  for (int looks = 0; looks * glance < flight.seconds() && flight.length() < longest_throw; ++looks) {
    forecast.move_on();
    flight.to = glm::clamp(forecast.at(), Vec2(toe_room), Vec2(lines::end, lines::far_sideline) - toe_room);
  }
  if (flight.length() >= longest_throw) return {flight.to, -longest_throw};

  double room = longest_throw;
  for (const double share : {0.6, 0.7, 0.8, 0.9, 1.0}) {
    const double time = share * flight.seconds();
    const Vec3 ball = flight.position(time);
    if (ball.z > Flight::reach) continue;
    for (const Player& other : world.players) {
      if (other.team != self.team && other.role != "DL") room = std::min(room, shortfall(other, ball, time));
    }
  }
  // He misjudges each receiver by a little, and by the same all play.
  return {flight.to, room + KNOB(MIS, 0.6) * Random(~world.luck, receiver).normal()};
}

bool under_pressure(const World& world, PlayerId passer) {
  constexpr double near = 2 * metres_per_yard;
  constexpr double soon = 0.3;
  const Player& self = world.players[passer];
  return std::ranges::any_of(world.players, [&](const Player& other) {
    return other.team != self.team &&
           glm::distance(other.position + other.velocity * soon, self.position) < near;
  });
}

}  // namespace understudy::football
