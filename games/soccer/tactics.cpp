#include "games/soccer/tactics.hpp"

#include <algorithm>
#include <numbers>

namespace understudy::soccer {
namespace {

constexpr int shot_attempts = 5;
constexpr double turning_tap = 21.3 * pixel;
constexpr double swerve_range = 6;

/// Spots are the middles of a 13 by 6 grid over most of the pitch; a team uses the five farthest columns.
constexpr int spot_columns = 5;
constexpr int spot_rows = 6;
constexpr Vec2 spot_corner{0.9 * half_length, 0.8 * half_width};
constexpr Vec2 spot_spacing{2 * spot_corner.x / 13, 2 * spot_corner.y / spot_rows};

/// Sideways from the opponents ahead, and more so the nearer they are.
Vec2 swerve(const View& view, Vec2 direction) {
  double leftwards = 0;
  for (const Shirt shirt : field_shirts) {
    const Vec2 way = view.opponents[shirt] - view.ball;
    if (glm::dot(way, direction) <= 0) continue;
    leftwards -=
        std::copysign(std::max(1 - glm::length(way) / swerve_range, 0.0), glm::dot(way, left_of(direction)));
  }
  return left_of(direction) * leftwards;
}

}  // namespace

std::optional<Vec2> find_shot(const View& view, const Style& style, Vec2 from, double power, Random& random) {
  if (!within(from, goal_centre, style.shot_range)) return std::nullopt;
  for (int attempt = 0; attempt < shot_attempts; ++attempt) {
    const Vec2 aim = goal_point(random.uniform(-1, 1));
    if (view.clearance({Kick::shot, from, aim, power}) >= style.shot_clearance) return aim;
  }
  return std::nullopt;
}

bool pass_suits(const View& view, const Style& style, Vec2 receiver, Vec2 point, double power) {
  return within(receiver, view.ball, style.max_pass) && !within(receiver, view.ball, style.min_pass) &&
         point.x - view.ball.x >= style.min_pass_gain && on_pitch(point) &&
         view.clearance({Kick::pass, view.ball, point, power, receiver}) >= style.pass_clearance;
}

std::optional<Vec2> find_pass(const View& view, const Style& style, Shirt passer, double power) {
  std::optional<Vec2> best;
  for (Shirt shirt = 0; shirt < team_size; ++shirt) {
    if (shirt == passer) continue;
    for (const Vec2 point : view.pass_points(view.mates[shirt], power)) {
      if ((!best || point.x > best->x) && pass_suits(view, style, view.mates[shirt], point, power))
        best = point;
    }
  }
  return best;
}

Vec2 dribble_point(const View& view, const Style& style, Shirt dribbler) {
  const Vec2 heading = view.headings[dribbler];
  if (heading.x < 0)
    return view.ball + rotated(heading, std::copysign(std::numbers::pi / 4, -heading.y)) * turning_tap;
  const Vec2 onwards = direction_of(Vec2(1 - style.dribble_to_goal, 0) +
                                    direction_of(goal_centre - view.ball) * style.dribble_to_goal);
  return view.ball +
         direction_of(onwards + swerve(view, onwards) * style.dribble_swerve) * style.dribble_length;
}

std::vector<SupportSpot> support_spots(const View& view, const Style& style, Vec2 on_the_ball,
                                       Random& random) {
  std::vector<SupportSpot> spots;
  for (int column = 0; column < spot_columns; ++column) {
    for (int row = 0; row < spot_rows; ++row) {
      const Vec2 spot = spot_corner - spot_spacing * Vec2(column + 0.5, row + 0.5);
      const double misplaced = std::abs(glm::distance(spot, on_the_ball) / style.support_distance - 1);
      double score = style.spot_distance_score * std::max(1 - misplaced, 0.0);
      if (view.clearance({Kick::pass, on_the_ball, spot}) >= style.pass_clearance)
        score += style.spot_pass_score;
      if (find_shot(view, style, spot, 1, random)) score += style.spot_shot_score;
      spots.push_back({spot, score});
    }
  }
  return spots;
}

}  // namespace understudy::soccer
