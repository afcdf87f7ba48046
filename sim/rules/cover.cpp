#include "sim/rules/cover.hpp"

#include "sim/play/rule_type.hpp"

namespace understudy {
namespace {

const bool registered = register_rule(
    {.name = "cover",
     .about = "Stays with an opponent, between him and the goal",
     .parameters = {Parameter::target(), Parameter::length("distance", -100, 100, CoverRule::usual_distance),
                    Parameter::speed(), Parameter::number("closing", 0, 100, {}, Parameter::Quantity::speed)},
     .make = [](const Parameters& given) -> Cloned<Rule> {
       return std::make_unique<CoverRule>(
           given.text("target"), given.length("distance").value_or(CoverRule::usual_distance), given.speed(),
           given.length("closing").value_or(CoverRule::unlimited));
     }});

}  // namespace

void CoverRule::steer(const Turn& turn, Intent& intent) {
  const auto target = target_.find(turn.world);
  if (!target) return;
  const double towards_own_goal = turn.world.players[turn.self].team == 0 ? -1 : 1;
  intent.destination = target->position + Vec2(towards_own_goal * distance_, 0);
  intent.drift = target->velocity;
  intent.speed = speed_;
  intent.closing = closing_;
  intent.yields = true;
}

}  // namespace understudy
