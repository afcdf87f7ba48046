#include "engine/rules/track.hpp"

#include "engine/play/rule_type.hpp"

namespace understudy {
namespace {

const bool registered = register_rule(
    {.name = "track",
     .about = "Is at given places at given times",
     .parameters = {Parameter::path("positions"),
                    Parameter::number("frame_rate", 0.1, 1000, usual_frame_rate),
                    {.name = "facing", .kind = Parameter::Kind::path},
                    {.name = "was", .kind = Parameter::Kind::step}},
     .make = [](const Parameters& given) -> Cloned<Rule> {
       const double rate = given.number("frame_rate");
       std::optional<Track<Vec2>> facing;
       if (given.has("facing")) facing.emplace(given.path("facing"), rate);
       return std::make_unique<TrackRule>(Track(given.path("positions"), rate), given.step("was"), facing);
     }});

}  // namespace

void TrackRule::start(const Turn& turn) {
  began_ = turn.world.time;
  for (Cloned<Rule>& rule : was_) rule->start(turn);
}

bool TrackRule::finished(const Turn& turn) const {
  return track_.over(turn.world.time - began_);
}

void TrackRule::steer(const Turn& turn, Intent& intent) {
  constexpr double astray = 0.005;
  if (!was_.empty() && !was_.front()->finished(turn)) {
    for (Cloned<Rule>& rule : was_) rule->steer(turn, intent);
    const Vec2 due = track_.position(turn.world.time - began_);
    held_ = held_ || glm::distance(turn.world.players[turn.self].position, due) > astray;
    if (!held_) return;
  }
  const double next = turn.world.time + turn.game.tick_seconds() - began_;
  intent.placement = {track_.position(next), track_.velocity(next)};
  if (facing_) intent.placement->facing = direction_of(facing_->position(next));
}

}  // namespace understudy
