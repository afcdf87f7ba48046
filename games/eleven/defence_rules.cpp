#include "engine/rules/target.hpp"
#include "games/eleven/parts.hpp"
#include "games/eleven/state.hpp"

// Three ways to defend: on the ball, on a man, and in a shape.
namespace understudy::eleven {
namespace {

/// The nearest of those who press closes the ball down. The others each stand in the way of a pass.
class PressRule final : public CopyableRule<PressRule> {
 public:
  explicit PressRule(const Parameters& given) : speed_(given.number("speed")) {}

  std::string_view name() const override { return "press"; }

  void steer(const Turn& turn, Intent& intent) override {
    constexpr double passive_gap = 2.6;
    const World& world = turn.world;
    const Player& self = world.players[turn.self];
    if (drill_of(world).set_piece_to_come() || world.ball.holder == turn.self) return;
    // He is a moment late to see where a pass is going.
    const bool read = world.ball.landing && world.time > state_of(world).kicked_at + 0.3;
    if (read || !world.ball.landing) ball_ = read ? world.ball.landing->point : Vec2(world.ball.position);
    const auto presses = [&](const Player& other) {
      return other.team == self.team && world.orders[&other - world.players.data()].rule_name() == "press";
    };
    const auto is_outlet = [&](const Player& other) {
      return (other.team != self.team || other.neutral) &&
             glm::distance(other.position, ball_) > 2 * passive_gap;
    };
    const std::optional<PlayerId> outlet = nearest_player(world, self.position, is_outlet);
    intent.speed = speed_;
    if (outlet && nearest_player(world, ball_, presses) != turn.self) {
      intent.destination = glm::mix(ball_, world.players[*outlet].position, 0.55);
    } else {
      intent.destination =
          ball_ + direction_of(self.position - ball_) * (drill_of(world).board.live ? 0.5 : passive_gap);
    }
  }

 private:
  double speed_;
  Vec2 ball_{};
};

/// Goal side of his man, and a little towards the ball.
class MarkRule final : public CopyableRule<MarkRule> {
 public:
  explicit MarkRule(const Parameters& given)
      : target_{given.text("target")}, distance_(given.number("distance")), speed_(given.number("speed")) {}

  std::string_view name() const override { return "mark"; }

  void steer(const Turn& turn, Intent& intent) override {
    constexpr double reaction_seconds = 0.4;
    const auto man = target_.find(turn);
    if (!man) return;
    const Vec2 goal = turned_for(turn.world.players[turn.self].team, {-state_of(turn.world).pitch.x / 2, 0});
    const Vec2 to_ball = man->player == turn.world.ball.holder
                             ? Vec2{}
                             : direction_of(Vec2(turn.world.ball.position) - man->position);
    seen_ += (man->velocity - seen_) * (tick / reaction_seconds);
    intent.destination =
        man->position + direction_of(direction_of(goal - man->position) + 0.5 * to_ball) * distance_;
    intent.drift = seen_;
    intent.speed = speed_;
  }

 private:
  Target target_;
  double distance_;
  double speed_;
  Vec2 seen_{};  ///< The man's velocity, as far as he has taken it in.
};

/// Everyone on this rule slides alike with the ball, so the shape that they were drawn in holds.
class ShapeRule final : public CopyableRule<ShapeRule> {
 public:
  explicit ShapeRule(const Parameters& given)
      : slide_(given.number("slide")), speed_(given.number("speed")) {}

  std::string_view name() const override { return "shape"; }
  void start(const Turn& turn) override {
    place_ = turn.world.players[turn.self].position;
    ball_ = turn.world.ball.position;
  }

  void steer(const Turn& turn, Intent& intent) override {
    const Vec2 half = state_of(turn.world).pitch / 2.0;
    // They cross the pitch with the ball more than they drop with it.
    const Vec2 shift = (Vec2(turn.world.ball.position) - ball_) * Vec2(0.6, 1) * slide_;
    intent.destination = glm::clamp(place_ + shift, glm::min(-half, place_), glm::max(half, place_));
    intent.speed = speed_;
  }

 private:
  double slide_;
  double speed_;
  Vec2 place_{};
  Vec2 ball_{};
};

const bool registered =
    register_rule({.name = "press",
                   .about = "Closes the ball down, or cuts off a pass if a team-mate is nearer to it",
                   .game = "soccer-11",
                   .parameters = {speed(5)},
                   .make = make_rule<PressRule>}) &&
    register_rule({.name = "mark",
                   .about = "Stays goal side of an opponent",
                   .game = "soccer-11",
                   .parameters = {Parameter::target(), Parameter::length("distance", 0, 100, 2.2), speed(6)},
                   .make = make_rule<MarkRule>}) &&
    register_rule({.name = "shape",
                   .about = "Holds his place in the team's shape, which slides with the ball",
                   .game = "soccer-11",
                   .parameters = {Parameter::number("slide", 0, 1, 0.35), speed(4)},
                   .make = make_rule<ShapeRule>});

}  // namespace
}  // namespace understudy::eleven
