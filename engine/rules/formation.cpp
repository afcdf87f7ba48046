#include "engine/play/rule_type.hpp"
#include "engine/rules/target.hpp"

namespace understudy {
namespace {

/// Ahead of the leader and to his left, in spacings. Seats go to the left and right in turn.
Vec2 slot_in(std::string_view formation, std::size_t seat) {
  const std::size_t pair = seat / 2 + 1;
  const double across = static_cast<double>(pair) * (seat % 2 == 0 ? 1 : -1);
  if (formation == "column") return {-static_cast<double>(seat + 1), 0};
  if (formation == "line") return {0, across};
  return Vec2(-std::abs(across), across) * std::sqrt(0.5);
}

/// Keeps his place in the team's formation, around the target.
class FormationRule final : public CopyableRule<FormationRule> {
 public:
  explicit FormationRule(const Parameters& given)
      : leader_{given.text("target")}, ends_(given.type() == "form_up") {}

  std::string_view name() const override { return ends_ ? "form_up" : "formation"; }

  bool finished(const Turn& turn) const override {
    constexpr double in_place = 1;
    constexpr double longest_standstill = 1;  // As when his place is inside a wall.
    return ends_ && (stood_ > longest_standstill ||
                     (place_ && glm::distance(*place_, turn.world.players[turn.self].position) < in_place));
  }

  void steer(const Turn& turn, Intent& intent) override {
    constexpr double wheeling_seconds = 1.5;
    constexpr double closing_seconds = 1;
    const Player& self = turn.world.players[turn.self];
    const double tick = turn.game.tick_seconds();
    stood_ = glm::length(self.velocity) < 0.1 ? stood_ + tick : 0;
    const auto leader = leader_.find(turn);
    if (!leader) return;
    // The formation wheels slowly, or its wings would be flung about by each step that he takes aside.
    const Vec2 heading = leader->player ? turn.world.players[*leader->player].heading : self.heading;
    facing_ = place_ ? facing_ + (heading - facing_) * (tick / wheeling_seconds) : heading;

    const Manner& manner = turn.world.manners[self.team];
    const Vec2 slot = slot_in(manner.formation, turn.briefing->seat) * manner.spacing;
    place_ = leader->position + direction_of(facing_) * slot.x + left_of(direction_of(facing_)) * slot.y;
    intent.destination = place_;
    intent.drift = leader->velocity;
    intent.speed = glm::length(leader->velocity) + glm::distance(*place_, self.position) / closing_seconds;
  }

 private:
  Target leader_;
  bool ends_;
  Vec2 facing_{};
  std::optional<Vec2> place_;
  double stood_ = 0;
};

const bool registered = register_rule({.name = "formation",
                                       .about = "Keeps his place in the team's formation, around a leader",
                                       .parameters = {Parameter::target()},
                                       .tasks_only = true,
                                       .make = make_rule<FormationRule>}) &&
                        register_rule({.name = "form_up",
                                       .about = "Goes to his place in the team's formation",
                                       .parameters = {Parameter::target()},
                                       .tasks_only = true,
                                       .make = make_rule<FormationRule>});

}  // namespace
}  // namespace understudy
