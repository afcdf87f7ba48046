#pragma once

#include "sim/rules/target.hpp"

namespace understudy {

/// Keeps level with an opponent across the field, and `distance` metres nearer the player's own goal.
class CoverRule final : public CopyableRule<CoverRule> {
 public:
  static constexpr double usual_distance = 1.5 * metres_per_yard;

  explicit CoverRule(std::string target, double distance = usual_distance,
                     double speed = std::numeric_limits<double>::infinity())
      : target_{std::move(target)}, distance_(distance), speed_(speed) {}

  std::string_view name() const override { return "cover"; }
  void steer(const Turn& turn, Intent& intent) override;

 private:
  Target target_;
  double distance_;
  double speed_;
};

}  // namespace understudy
