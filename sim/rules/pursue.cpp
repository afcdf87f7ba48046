#include <algorithm>

#include "sim/play/rule_type.hpp"
#include "sim/rules/target.hpp"

namespace understudy {
namespace {

/// Runs flat out at where the target will be by the time that he gets there, and holds on to him.
class PursueRule final : public CopyableRule<PursueRule> {
 public:
  explicit PursueRule(const Parameters& given) : target_{given.text("target")}, speed_(given.speed()) {}

  std::string_view name() const override { return "pursue"; }

  void steer(const Turn& turn, Intent& intent) override {
    constexpr double longest_lead_seconds = 2;
    constexpr int refinements = 6;
    const auto target = target_.find(turn.world);
    if (!target) return;
    const Player& self = turn.world.players[turn.self];
    Vec2 meeting = target->position;
    for (int round = 0; round < refinements; ++round) {
      const double seconds = glm::distance(self.position, meeting) / std::min(speed_, self.top_speed);
      meeting = target->position + target->velocity * std::min(seconds, longest_lead_seconds);
    }
    intent.destination = meeting;
    intent.speed = speed_;
    intent.arrive = false;
    intent.blocking = target->player;
  }

 private:
  Target target_;
  double speed_;
};

const bool registered = register_rule(
    {.name = "pursue",
     .about = "Runs at where someone will be, and holds on to him",
     .parameters = {Parameter::target(), Parameter::speed()},
     .make = [](const Parameters& given) -> Cloned<Rule> { return std::make_unique<PursueRule>(given); }});

}  // namespace
}  // namespace understudy
