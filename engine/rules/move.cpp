#include "engine/play/rule_type.hpp"
#include "engine/rules/target.hpp"

namespace understudy {
namespace {

/// Goes to the target, or to a point on the way from it toward another.
class MoveRule final : public CopyableRule<MoveRule> {
 public:
  explicit MoveRule(const Parameters& given)
      : target_{given.text("target")},
        toward_{given.text("toward")},
        distance_(given.number("distance")),
        reach_(given.number("within")),
        speed_(given.number("speed")) {}

  std::string_view name() const override { return "move"; }

  bool finished(const Turn& turn) const override {
    const std::optional<Vec2> point = point_for(turn);
    return !point || glm::distance(*point, turn.world.players[turn.self].position) < reach_;
  }

  void steer(const Turn& turn, Intent& intent) override {
    intent.destination = point_for(turn);
    intent.speed = speed_ * turn.world.manners[turn.world.players[turn.self].team].pace;
  }

 private:
  std::optional<Vec2> point_for(const Turn& turn) const {
    const auto target = target_.find(turn);
    if (!target) return std::nullopt;
    const auto toward = toward_.name.empty() ? std::nullopt : toward_.find(turn);
    return target->position +
           (toward ? direction_of(toward->position - target->position) * distance_ : Vec2{});
  }

  Target target_;
  Target toward_;
  double distance_;
  double reach_;
  double speed_;
};

const bool registered = register_rule({.name = "move",
                                       .about = "Goes to someone or somewhere, or to a point between two",
                                       .parameters = {Parameter::target(),
                                                      {.name = "toward", .kind = Parameter::Kind::target},
                                                      Parameter::length("distance", -100, 100, 3),
                                                      Parameter::length("within", 0, 100, 1),
                                                      Parameter::speed()},
                                       .tasks_only = true,
                                       .make = make_rule<MoveRule>});

}  // namespace
}  // namespace understudy
