#include "engine/rules/zone.hpp"

#include <algorithm>

#include "engine/play/rule_type.hpp"
#include "engine/rules/chase.hpp"

namespace understudy {
namespace {

constexpr ZoneRule::Settings usual;

bool is_threat(const Player& self, const Player& other) {
  return other.team != self.team && other.role != "OL" && other.role != "QB";
}

Cloned<Rule> make(const Parameters& given) {
  return std::make_unique<ZoneRule>(given.path("path"),
                                    ZoneRule::Settings{.radius = given.number("radius"),
                                                       .cushion = given.number("cushion"),
                                                       .speed = given.number("speed"),
                                                       .reaction = given.number("reaction")});
}

const bool registered = register_rule(
    {.name = "zone",
     .about = "Drops to a landmark, matches whoever comes near, and breaks on the ball",
     .parameters = {Parameter::path("path"), Parameter::length("radius", 0.5, 100, usual.radius),
                    Parameter::length("cushion", -100, 100, usual.cushion),
                    Parameter::number("speed", 0.1, 100, usual.speed, Parameter::Quantity::speed),
                    Parameter::number("reaction", 0, 10, usual.reaction, Parameter::Quantity::time)},
     .make = make});

}  // namespace

void ZoneRule::start(const Turn& turn) {
  origin_ = turn.world.players[turn.self].position;
  next_ = 0;
}

void ZoneRule::steer(const Turn& turn, Intent& intent) {
  constexpr double passed = 1.5;
  if (const std::optional<Intent> to_the_ball = chase(turn.world, turn.self, settings_.reaction)) {
    intent = *to_the_ball;
    return;
  }
  const Player& self = turn.world.players[turn.self];
  while (next_ + 1 < path_.size() && glm::distance(self.position, origin_ + path_[next_]) < passed) ++next_;
  intent.destination = origin_ + path_[next_];
  intent.closing = settings_.speed;
  if (next_ + 1 == path_.size()) match_threats(turn.world, self, intent);
}

void ZoneRule::match_threats(const World& world, const Player& self, Intent& intent) const {
  constexpr double foresight_seconds = 0.7;
  const Vec2 landmark = origin_ + path_.back();
  const double back = self.team == 0 ? -1 : 1;
  const bool deep = (landmark.x - world.ball.lineup.x) * back > deep_from;

  double weights = 0;
  Vec2 place{};
  Vec2 velocity{};
  const Player* deepest = nullptr;
  for (const Player& other : world.players) {
    if (!is_threat(self, other)) continue;
    Vec2 offset = other.position + other.velocity * foresight_seconds - landmark;
    if (deep && offset.x * back > 0) offset.x = 0;
    const double weight = 1 - glm::length(offset) / settings_.radius;
    if (weight <= 0) continue;
    weights += weight;
    place += weight * other.position;
    velocity += weight * other.velocity;
    if (deepest == nullptr || (other.position.x - deepest->position.x) * back > 0) deepest = &other;
  }
  if (deepest == nullptr) return;

  // Between two threats he splits the difference, which is what a flood of his zone exploits.
  const double commitment = std::min(1.0, 2 * weights);
  Vec2 point = landmark + commitment * (place / weights + Vec2(back * settings_.cushion, 0) - landmark);
  intent.drift = commitment * velocity / weights;
  if (deep) {
    // The faster the deepest man comes, the sooner he must turn and run.
    constexpr double still_gaining = 1.3;
    const double pace = std::max(0.0, deepest->velocity.x * back);
    const double slower_by =
        std::max(0.0, std::min(still_gaining * pace, deepest->top_speed) - self.velocity.x * back);
    const double head_start = slower_by * slower_by / (2 * self.acceleration);
    const double over = deepest->position.x + back * (settings_.cushion + head_start);
    const bool pressed = (over - self.position.x) * back > 0;
    point.x = (over - landmark.x) * back > 0 ? over : landmark.x;
    intent.drift.x = pressed || point.x == over ? back * pace : 0;
  }
  intent.destination = point;
}

}  // namespace understudy
