#pragma once

#include "games/soccer/ball.hpp"
#include "games/soccer/body.hpp"

namespace understudy::soccer {

/// A kick that someone is weighing up.
struct Lane {
  Kick::Kind kick = Kick::pass;
  Vec2 from{};
  Vec2 to{};
  double power = 1;              ///< The share of the kick's full speed.
  std::optional<Vec2> receiver;  ///< Who races the opponents beyond the lane's end.
};

/// The pitch in one team's own frame, and the geometry that its players, scripted or not, can see.
struct View {
  /// Clearances and distances to nobody stop here.
  static constexpr double wide_open = 10;

  View(const World& world, int team);

  /// Metres by which the ball would stay out of every opponent's reach. It is negative if one could get there
  /// first, and -wide_open if the ball would stop short.
  double clearance(const Lane& lane) const;
  /// Where a receiver can be passed to: ahead of him on the passer's left, his feet, and on the right.
  std::array<Vec2, 3> pass_points(Vec2 receiver, double power) const;

  /// The keeper counts.
  Shirt nearest_to(Vec2 point, std::optional<Shirt> except = {}) const;
  double nearest_opponent(Vec2 point) const;
  /// Infinite if nobody is in front of him.
  double nearest_opponent_in_front(Shirt shirt) const;

  Vec2 ball;
  Vec2 ball_velocity;
  std::array<Vec2, team_size> mates;
  std::array<Vec2, team_size> velocities;
  std::array<Vec2, team_size> headings;
  std::array<Vec2, team_size> opponents;
};

/// A point on the goal line, from -1 just inside the right post to 1 just inside the left.
inline Vec2 goal_point(double across) {
  return {half_length, across * (half_goal - ball_radius)};
}

}  // namespace understudy::soccer
