#include "sim/rules/track.hpp"

#include "sim/play/rule_type.hpp"

namespace understudy {
namespace {

const bool registered =
    register_rule({.name = "track",
                   .parameters = {Parameter::path("positions"), Parameter::number("frame_rate", 0.1, 1000)},
                   .make = [](const Parameters& given) -> Cloned<Rule> {
                     return std::make_unique<TrackRule>(Track(
                         given.path("positions"), given.number("frame_rate").value_or(usual_frame_rate)));
                   }});

}  // namespace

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
