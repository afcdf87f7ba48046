#include "engine/play/rule_type.hpp"
#include "engine/rules/target.hpp"

namespace understudy {
namespace {

/// Stays level with the target in depth, or else in width, and holds his ground the other way.
class ShadowRule final : public CopyableRule<ShadowRule> {
 public:
  explicit ShadowRule(const Parameters& given)
      : target_{given.text("target")}, axis_(given.text("match") == "width" ? Vec2(0, 1) : Vec2(1, 0)) {}

  std::string_view name() const override { return "shadow"; }

  void steer(const Turn& turn, Intent& intent) override {
    const auto target = target_.find(turn);
    if (!target) return;
    const Vec2 position = turn.world.players[turn.self].position;
    intent.destination = position + (target->position - position) * axis_;
    intent.drift = target->velocity * axis_;
    intent.yields = true;
  }

 private:
  Target target_;
  Vec2 axis_;
};

const bool registered =
    register_rule({.name = "shadow",
                   .about = "Stays level with an opponent, and holds his ground the other way",
                   .parameters = {Parameter::target(), Parameter::choice("match", {"depth", "width"})},
                   .make = make_rule<ShadowRule>});

}  // namespace
}  // namespace understudy
