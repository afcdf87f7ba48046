#include "engine/rules/cover.hpp"

#include "engine/play/rule_type.hpp"

namespace understudy {
namespace {

const bool registered = register_rule(
    {.name = "cover",
     .about = "Stays with an opponent, between him and the goal",
     .parameters = {Parameter::target(), Parameter::length("distance", -100, 100, CoverRule::usual_distance),
                    Parameter::speed(), Parameter::number("closing", 0, 100, {}, Parameter::Quantity::speed),
                    Parameter::number("lag", 0, 2, 0, Parameter::Quantity::time)},
     .make = [](const Parameters& given) -> Cloned<Rule> {
       return std::make_unique<CoverRule>(given.text("target"), given.number("distance"),
                                          given.number("speed"), given.number("closing"),
                                          given.number("lag"));
     }});

}  // namespace

void CoverRule::steer(const Turn& turn, Intent& intent) {
  const auto target = target_.find(turn);
  if (!target) return;
  const double tick = turn.game.tick_seconds();
  seen_.push_back(*target);
  if (static_cast<double>(seen_.size() - 1) * tick > lag_ + tick / 2) seen_.pop_front();
  const Target::Sighting& seen = seen_.front();
  const Vec2 expected = seen.position + seen.velocity * (static_cast<double>(seen_.size() - 1) * tick);
  const double towards_own_goal = turn.world.players[turn.self].team == 0 ? -1 : 1;
  intent.destination = expected + Vec2(towards_own_goal * distance_, 0);
  intent.drift = seen.velocity;
  intent.speed = speed_;
  intent.closing = closing_;
  intent.yields = true;
}

}  // namespace understudy
