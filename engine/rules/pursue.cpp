#include "engine/play/rule_type.hpp"
#include "engine/rules/chase.hpp"

namespace understudy {
namespace {

/// Runs flat out at where the target will be by the time that he gets there, and holds on to him.
class PursueRule final : public CopyableRule<PursueRule> {
 public:
  explicit PursueRule(const Parameters& given)
      : target_{given.text("target")}, speed_(given.number("speed")) {}

  std::string_view name() const override { return "pursue"; }

  void steer(const Turn& turn, Intent& intent) override {
    if (const auto target = target_.find(turn))
      intent = pursuit(turn.world.players[turn.self], *target, speed_);
  }

 private:
  Target target_;
  double speed_;
};

const bool registered = register_rule({.name = "pursue",
                                       .about = "Runs at where someone will be, and holds on to him",
                                       .parameters = {Parameter::target(), Parameter::speed()},
                                       .make = make_rule<PursueRule>});

}  // namespace
}  // namespace understudy
