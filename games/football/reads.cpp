#include "games/football/reads.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "engine/engine.hpp"
#include "engine/rules/chase.hpp"
#include "engine/rules/route.hpp"
#include "games/football/lines.hpp"
#include "games/football/motion.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

/// A receiver as his passer imagines him: alone on the field and on his route, or else keeping his velocity.
class Forecast {
 public:
  Forecast(const Player& receiver, Course course)
      : alone_{.players = {receiver}, .random = Random(0), .game_state = State(1)} {
    alone_.orders.resize(1);
    for (Vec2& point : course.points) point -= receiver.position;
    if (!course.points.empty())
      alone_.orders[0] = Orders::of(std::make_unique<RouteRule>(std::move(course.points), course.speed));
  }

  double time() const { return alone_.time; }
  const Player& receiver() const { return alone_.players[0]; }

  void move_on() {
    std::vector<Intent> intents = gather_intents(game_, alone_);
    if (alone_.orders[0].steps.empty()) intents[0].acceleration = Vec2{};
    move_players(alone_, intents);
    alone_.time += tick;
  }

 private:
  const Game& game_ = game_named("football");
  World alone_;
};

/// How far short of the ball the best placed defender would be, if he turned for it on seeing the throw.
double room_for(const World& world, const Flight& flight) {
  constexpr double reaction = 0.35;
  // A ball that only passes him is harder to reach.
  constexpr double in_passing = 0.7;
  double room = INFINITY;
  for (const Player& other : world.players) {
    if (other.team == 0 || other.role == "DL") continue;
    const Player defender{.position = other.position + other.velocity * reaction,
                          .velocity = other.velocity,
                          .top_speed = other.top_speed,
                          .acceleration = other.acceleration,
                          .grip = other.grip};
    room = std::min(room, shortfall(defender, flight.contested(), flight.seconds() - reaction));
    for (const double share : {0.6, 0.7, 0.8, 0.9}) {
      const double time = share * flight.seconds();
      const Vec3 ball = flight.position(time);
      if (ball.z < Flight::reach)
        room = std::min(room, shortfall(defender, ball, time - reaction) + in_passing);
    }
  }
  // The longer the ball hangs, the less he can count on.
  constexpr double doubt_a_second = 1.5;
  return room - doubt_a_second * std::max(0.0, flight.seconds() - 1);
}

}  // namespace

void note_courses(World& world, std::span<const Intent> intents) {
  for (PlayerId id = 0; Course& course : state_of(world).courses) {
    const Intent& intent = intents[id++];
    course.points.clear();
    if (!intent.yields || !intent.destination || intent.placement) continue;
    course.points.push_back(*intent.destination);
    course.points.insert(course.points.end(), intent.beyond.begin(), intent.beyond.end());
    course.speed = intent.closing;
  }
}

Read read_of(const World& world, PlayerId passer, PlayerId receiver) {
  constexpr double longest_throw = 60 * metres_per_yard;
  constexpr double toe_room = 0.7;
  constexpr double misjudgement = 0.6;
  // A little short, because a receiver can slow down but not speed up.
  constexpr double lead = 0.95;
  Forecast forecast(world.players[receiver], state_of(world).courses[receiver]);
  Flight flight{world.players[passer].position, forecast.receiver().position};
  while (forecast.time() < lead * flight.seconds() && flight.length() < longest_throw) {
    forecast.move_on();
    flight.to = forecast.receiver().position;
  }
  const bool on_the_field = lines::in_bounds(flight.to);
  flight.to = glm::clamp(flight.to, Vec2(toe_room), Vec2(lines::end, lines::far_sideline) - toe_room);
  if (flight.length() >= longest_throw || !on_the_field) return {flight.to, -INFINITY};
  // He misjudges each receiver by a little, and by the same all play.
  return {flight.to, room_for(world, flight) + misjudgement * Random(~world.luck, receiver).normal()};
}

bool at_his_break(const World& world, PlayerId receiver) {
  constexpr double anticipation = 0.3;
  constexpr double barely_a_turn = 0.93;
  constexpr double deep_stem = 12 * yard;
  const Player& self = world.players[receiver];
  const std::vector<Vec2>& points = state_of(world).courses[receiver].points;
  double ahead = 0;
  Vec2 from = self.position;
  for (std::size_t at = 0; at < points.size(); from = points[at++]) {
    ahead += glm::distance(from, points[at]);
    const bool breaks =
        at + 1 < points.size() &&
        glm::dot(direction_of(points[at] - from), direction_of(points[at + 1] - points[at])) < barely_a_turn;
    if (breaks && ahead > anticipation * std::max(glm::length(self.velocity), 3.0)) return false;
  }
  // A route with no break is ready once he is well down the field.
  const bool vertical = ahead > 2 * deep_stem && direction_of(from - self.position).x > barely_a_turn;
  return !vertical || self.position.x > world.ball.lineup.x + deep_stem;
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
