#include "sim/rules/cover.hpp"

namespace understudy {

void CoverRule::steer(const Turn& turn, Intent& intent) {
  const auto target = target_.find(turn.world);
  if (!target) return;
  const double towards_own_goal = turn.world.players[turn.self].team == 0 ? -1 : 1;
  intent.destination = target->position + Vec2(towards_own_goal * distance_, 0);
  intent.drift = target->velocity;
  intent.speed = speed_;
}

}  // namespace understudy
