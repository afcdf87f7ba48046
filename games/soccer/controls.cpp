#include <algorithm>

#include "games/soccer/actuators.hpp"
#include "games/soccer/parts.hpp"
#include "games/soccer/state.hpp"

namespace understudy::soccer {
namespace {

enum Button : std::uint8_t { pass, shoot };

constexpr double stick_reach = 4;  // How far off the point is that the stick runs to.
constexpr double touch = 2;        // The length of a dribble.
constexpr double drawn_in = 2.5;   // Within this of the ball, running roughly at it is running at it.

/// The team-mate who stands most nearly that way, the nearer of two that do.
Vec2 receiver(const World& world, PlayerId self, Vec2 way) {
  const auto offset = [&](Shirt shirt) {
    return world.players[player_of(team_of(self), shirt)].position - world.players[self].position;
  };
  const Shirt chosen = std::ranges::max(field_shirts, {}, [&](Shirt shirt) {
    if (shirt == shirt_of(self)) return -10.0;
    return glm::dot(direction_of(offset(shirt)), way) - glm::length(offset(shirt)) / (4 * half_length);
  });
  return world.players[self].position + offset(chosen);
}

/// Up or down picks that corner. Otherwise it is the one further from the keeper.
Vec2 corner(const World& world, int team, Vec2 stick) {
  const double across = stick.y != 0 ? stick.y : -world.players[player_of(1 - team, keeper)].position.y;
  return {turned_for(team, goal_centre).x, std::copysign(0.75 * half_goal, across)};
}

class SoccerControls final : public Controls {
 public:
  std::vector<std::string> buttons() const override { return {"Pass", "Shoot"}; }
  std::vector<std::string> sides() const override { return {"Red"}; }

  bool drivable(const World& /*world*/, PlayerId player) const override { return shirt_of(player) != keeper; }
  std::optional<long> period(const World& world) const override {
    const Referee& referee = referee_of(world);
    return referee.stopped ? std::nullopt : std::optional(referee.period_began);
  }

  void interpret(const Input& input, const World& world, PlayerId player, Action& action) const override {
    const Player& self = world.players[player];
    const Vec2 ball(world.ball.position);
    const Vec2 way = direction_of(input.destination ? *input.destination - self.position : input.stick);
    Intent intent{.destination = input.destination};
    if (!input.destination && way != Vec2{}) intent.destination = self.position + way * stick_reach;
    // Eight directions alone would seldom meet a ball that is a third of a metre wide.
    if (within(self.position, ball, drawn_in) && glm::dot(way, direction_of(ball - self.position)) > 0.5) {
      intent.destination = ball;
    }

    if (can_kick(world, player)) {
      if (input.button == shoot) {
        intent.strike = {Kick::shot, input.aim.value_or(corner(world, self.team, input.stick))};
      } else if (input.button == pass) {
        intent.strike = {Kick::pass,
                         input.aim.value_or(receiver(world, player, way != Vec2{} ? way : self.heading))};
      } else if (way != Vec2{}) {
        intent.strike = {Kick::dribble, ball + way * touch};
      }
    }
    fill_action(intent, self.team, action);
  }
};

}  // namespace

const Controls& controls() {
  static const SoccerControls only;
  return only;
}

}  // namespace understudy::soccer
