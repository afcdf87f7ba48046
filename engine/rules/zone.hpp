#pragma once

#include <vector>

#include "engine/world.hpp"

namespace understudy {

/// Drops to a landmark, leans towards the receivers who come near it, and breaks on the ball.
class ZoneRule final : public CopyableRule<ZoneRule> {
 public:
  /// A landmark this far behind the ball's spot is a deep one, whose keeper lets nobody past him.
  static constexpr double deep_from = 13 * metres_per_yard;

  struct Settings {
    double radius = 8 * metres_per_yard;   ///< Receivers beyond it are someone else's.
    double cushion = 2 * metres_per_yard;  ///< How much nearer his own goal he stays than they are.
    double speed = 6 * metres_per_yard;    ///< Of his drop. He runs faster to keep up with a receiver.
    double reaction = 0.3;                 ///< Seconds from a throw or a hand-off until he goes for the ball.
  };

  /// The path is measured from where he stands as the rule begins, and its last point is the landmark.
  ZoneRule(std::vector<Vec2> path, const Settings& settings) : path_(std::move(path)), settings_(settings) {}

  std::string_view name() const override { return "zone"; }
  void start(const Turn& turn) override;
  void steer(const Turn& turn, Intent& intent) override;

 private:
  void match_threats(const World& world, const Player& self, Intent& intent) const;

  std::vector<Vec2> path_;
  Settings settings_;
  Vec2 origin_{};
  std::size_t next_ = 0;
};

}  // namespace understudy
