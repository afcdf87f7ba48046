#pragma once

#include <vector>

#include "engine/world.hpp"

namespace understudy {

/// Runs through points that are measured from where he stands as the route begins, and stops at the last
/// unless he is given another `End`.
/// A ball carrier runs on through it, and a catch ends the route that got him open.
class RouteRule final : public CopyableRule<RouteRule> {
 public:
  enum class End : std::uint8_t {
    stop,
    settle,  ///< He slides away from whoever is near, without leaving the spot.
    run,     ///< He goes on the way that he was going.
  };

  RouteRule(std::vector<Vec2> path, double speed, End end = End::stop);

  std::string_view name() const override { return "route"; }
  void start(const Turn& turn) override;
  bool finished(const Turn& turn) const override;
  void steer(const Turn& turn, Intent& intent) override;

 private:
  std::size_t last() const { return points_.size() - 1; }
  Vec2 leg_to(std::size_t point) const { return points_[point] - points_[point - 1]; }
  double left_of_leg(const Player& self) const;
  Vec2 window(const Turn& turn) const;
  double cutting_distance(const Player& self) const;
  double speed_for_corners(const Player& self, bool stops) const;

  std::vector<Vec2> points_;
  double speed_;
  End end_;
  std::size_t next_ = 1;
  bool late_ = false;  ///< It began with the ball already on its way, so it is meant for just that.
};

}  // namespace understudy
