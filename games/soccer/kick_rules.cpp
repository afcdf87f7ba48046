#include "engine/play/rule_type.hpp"
#include "engine/rules/target.hpp"
#include "games/soccer/state.hpp"

// The ball's part in a drill.
namespace understudy::soccer {
namespace {

/// Goes to the ball and plays it: to a team-mate, or with no target at the goal.
class KickRule final : public CopyableRule<KickRule> {
 public:
  explicit KickRule(const Parameters& given) : target_{given.text("target")} {}

  std::string_view name() const override { return target_.name.empty() ? "shoot" : "pass"; }
  void start(const Turn& turn) override { began_ = turn.world.tick; }

  bool finished(const Turn& turn) const override {
    const std::optional<Touch>& touch = referee_of(turn.world).touch;
    return touch && touch->player == turn.self && touch->kick && touch->tick >= began_;
  }

  void steer(const Turn& turn, Intent& intent) override {
    const Vec2 ball(turn.world.ball.position);
    intent.destination = ball;
    intent.arrive = false;
    if (const auto mate = target_.find(turn)) {
      const double way = glm::distance(ball, mate->position);
      intent.strike = {Kick::pass, mate->position + mate->velocity * (way / kick_speed(Kick::pass, way))};
    } else {
      intent.strike = {Kick::shot, turned_for(team_of(turn.self), goal_centre)};
    }
  }

 private:
  Target target_;
  long began_ = 0;
};

const bool registered = register_rule({.name = "pass",
                                       .about = "Goes to the ball and passes it to a team-mate",
                                       .game = "soccer",
                                       .parameters = {Parameter::target()},
                                       .make = make_rule<KickRule>}) &&
                        register_rule({.name = "shoot",
                                       .about = "Goes to the ball and shoots",
                                       .game = "soccer",
                                       .make = make_rule<KickRule>});

}  // namespace
}  // namespace understudy::soccer
