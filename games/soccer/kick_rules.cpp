#include "engine/play/rule_type.hpp"
#include "engine/rules/target.hpp"
#include "games/soccer/body.hpp"
#include "games/soccer/parts.hpp"
#include "games/soccer/state.hpp"

// The ball's part in a drill.
namespace understudy::soccer {
namespace {

/// Goes to the ball and plays it: to a team-mate, or with no target at the goal.
class KickRule final : public CopyableRule<KickRule> {
 public:
  explicit KickRule(const Parameters& given)
      : target_{given.text("target")}, touch_(given.has("touch") ? given.number("touch") : 0) {}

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
    if (can_kick(turn.world, turn.self)) touch_ -= tick_length;
    if (touch_ > 0) return;
    if (const auto mate = target_.find(turn)) {
      const double way = glm::distance(ball, mate->position);
      intent.strike = {Kick::pass, mate->position + mate->velocity * (way / kick_speed(Kick::pass, way))};
    } else {
      intent.strike = {Kick::shot, turned_for(team_of(turn.self), goal_centre)};
    }
  }

 private:
  Target target_;
  double touch_;  ///< The seconds on the ball that are left before he kicks it.
  long began_ = 0;
};

}  // namespace

Cloned<Rule> kick_rule(const Parameters& given) {
  return make_rule<KickRule>(given);
}

}  // namespace understudy::soccer
