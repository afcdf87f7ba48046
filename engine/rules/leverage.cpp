#include "engine/play/rule_type.hpp"
#include "engine/rules/boundary.hpp"
#include "engine/rules/target.hpp"

namespace understudy {
namespace {

/// Keeps a player at least `distance` inside the target, towards where the ball was spotted, or outside him.
class LeverageRule final : public CopyableRule<LeverageRule> {
 public:
  explicit LeverageRule(const Parameters& given)
      : target_{given.text("target")},
        inside_(given.text("side") != "outside"),
        distance_(given.number("distance")) {}

  std::string_view name() const override { return "leverage"; }

  void steer(const Turn& turn, Intent& intent) override {
    const auto target = target_.find(turn);
    if (!target) return;
    const bool left_of_centre = target->position.y >= turn.world.ball.lineup.y;
    const Vec2 side(0, left_of_centre == inside_ ? -1 : 1);
    const Boundary boundary{target->position + side * distance_, target->velocity, side};
    if (intent.acceleration) {
      intent.acceleration = boundary.restrain(turn.world.players[turn.self], *intent.acceleration);
    } else if (intent.destination && boundary.clearance(*intent.destination) < 0) {
      intent.destination->y = boundary.point.y;
      if (intent.arrive) intent.drift.y = boundary.velocity.y;
    }
  }

 private:
  Target target_;
  bool inside_;
  double distance_;
};

const bool registered =
    register_rule({.name = "leverage",
                   .about = "Keeps to the inside or the outside of an opponent",
                   .parameters = {Parameter::target(), Parameter::choice("side", {"inside", "outside"}),
                                  Parameter::length("distance", 0, 100, metres_per_yard)},
                   .adjusts = true,
                   .make = make_rule<LeverageRule>});

}  // namespace
}  // namespace understudy
