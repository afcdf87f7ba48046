#include "sim/rules/track.hpp"

#include "sim/game.hpp"

namespace understudy {

void TrackRule::start(const Turn& turn) {
  began_ = turn.world.time;
}

bool TrackRule::finished(const Turn& turn) const {
  return track_.over(turn.world.time - began_);
}

void TrackRule::steer(const Turn& turn, Intent& intent) {
  const double next = turn.world.time + turn.game.tick_seconds() - began_;
  intent.placement = {track_.position(next), track_.velocity(next)};
}

}  // namespace understudy
