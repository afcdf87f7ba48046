#include <glm/trigonometric.hpp>

#include "engine/rules/target.hpp"
#include "engine/rules/time_limit.hpp"

namespace understudy {
namespace {

/// Keeps an opponent from crossing a boundary, which at 180 degrees is square to the line between the two as
/// the block begins.
class BlockRule final : public CopyableRule<BlockRule> {
 public:
  explicit BlockRule(const Parameters& given)
      : target_{given.text("target")}, twist_(glm::radians(given.number("angle") - 180)), limit_(given) {}

  std::string_view name() const override { return "block"; }
  bool finished(const Turn& turn) const override { return limit_.reached(turn); }

  void start(const Turn& turn) override {
    limit_.start(turn);
    const auto target = target_.find(turn);
    if (!target) return;
    const Vec2 facing = direction_of(target->position - turn.world.players[turn.self].position);
    drive_ = rotated(facing, twist_);
  }

  void steer(const Turn& turn, Intent& intent) override {
    constexpr double stance = 0.7;
    constexpr double square_enough = 0.7;
    const auto target = target_.find(turn);
    if (!target) return;
    intent.destination = target->position - drive_ * stance;
    intent.drift = target->velocity;
    const Vec2 facing = direction_of(target->position - turn.world.players[turn.self].position);
    if (glm::dot(facing, drive_) > square_enough) intent.blocking = target->player;
  }

 private:
  Target target_;
  double twist_;
  TimeLimit limit_;
  Vec2 drive_{};  ///< The way that he pushes.
};

const bool registered =
    register_rule({.name = "block",
                   .about = "Gets in front of an opponent and pushes",
                   .parameters = {Parameter::target(), Parameter::seconds(), Parameter::until(),
                                  Parameter::number("angle", 0, 360, 180, Parameter::Quantity::angle)},
                   .make = make_rule<BlockRule>});

}  // namespace
}  // namespace understudy
