#pragma once

#include <deque>

#include "engine/rules/target.hpp"

namespace understudy {

/// Keeps level with an opponent across the field, and `distance` metres nearer the player's own goal.
class CoverRule final : public CopyableRule<CoverRule> {
 public:
  static constexpr double usual_distance = 1.5 * metres_per_yard;
  static constexpr double unlimited = std::numeric_limits<double>::infinity();

  /// `closing` is the most at which he makes up ground on that place; at 0 he only keeps the gap he has.
  /// He answers a change of pace or direction `lag` seconds late.
  explicit CoverRule(std::string target, double distance = usual_distance, double speed = unlimited,
                     double closing = unlimited, double lag = 0)
      : target_{std::move(target)}, distance_(distance), speed_(speed), closing_(closing), lag_(lag) {}

  std::string_view name() const override { return "cover"; }
  void steer(const Turn& turn, Intent& intent) override;

 private:
  Target target_;
  double distance_;
  double speed_;
  double closing_;
  double lag_;
  std::deque<Target::Sighting> seen_;  ///< On each tick of the last `lag_` seconds.
};

}  // namespace understudy
