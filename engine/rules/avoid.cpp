#include "engine/play/rule_type.hpp"
#include "engine/rules/boundary.hpp"
#include "engine/rules/target.hpp"

namespace understudy {
namespace {

/// Keeps a player out of a circle around the target.
class AvoidRule final : public CopyableRule<AvoidRule> {
 public:
  explicit AvoidRule(const Parameters& given)
      : target_{given.text("target")}, radius_(given.number("distance")) {}

  std::string_view name() const override { return "avoid"; }

  void steer(const Turn& turn, Intent& intent) override {
    const auto target = target_.find(turn);
    if (!target) return;
    const Player& self = turn.world.players[turn.self];
    const Vec2 away = direction_of(self.position - target->position);
    const Boundary edge{target->position + away * radius_, target->velocity, away};
    if (intent.acceleration) {
      intent.acceleration = edge.restrain(self, *intent.acceleration);
    } else if (intent.destination) {
      intent.destination = around(self, target->position, *intent.destination);
    } else if (edge.clearance(self.position) < 0) {
      intent.destination = edge.point;
      intent.drift = edge.velocity;
    }
  }

 private:
  /// If the way to the destination crosses the circle soon, a point as far off that skirts it.
  Vec2 around(const Player& self, Vec2 centre, Vec2 destination) const {
    constexpr double look_ahead_seconds = 1;
    const Vec2 way = destination - self.position;
    const Vec2 offset = centre - self.position;
    const double gap = glm::length(offset);
    const Vec2 nearest =
        direction_of(way) * std::clamp(glm::dot(offset, direction_of(way)), 0.0, glm::length(way));
    const bool soon = gap < radius_ + self.top_speed * look_ahead_seconds;
    if (!soon || glm::distance(nearest, offset) >= radius_) return destination;

    // From outside the circle this is the tangent; from inside it turns outwards, the more the deeper he is.
    const double angle = gap > radius_ ? std::asin(radius_ / gap) : std::acos(gap / radius_ - 1);
    const Vec2 towards = direction_of(offset);
    if (glm::dot(direction_of(way), towards) < std::cos(angle)) return destination;
    const Vec2 side = left_of(towards) * (glm::dot(way, left_of(towards)) < 0 ? -1.0 : 1.0);
    const double reach = std::max(glm::length(way), radius_ - gap);
    return self.position + (towards * std::cos(angle) + side * std::sin(angle)) * reach;
  }

  Target target_;
  double radius_;
};

const bool registered = register_rule(
    {.name = "avoid",
     .about = "Bends his path to stay clear of someone",
     .parameters = {Parameter::target(), Parameter::length("distance", 0.1, 100, 2 * metres_per_yard)},
     .adjusts = true,
     .make = make_rule<AvoidRule>});

}  // namespace
}  // namespace understudy
