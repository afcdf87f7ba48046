#include "games/eleven/pitch.hpp"

#include <cmath>

#include "games/eleven/state.hpp"

namespace understudy::eleven {

SoccerPitch pitch_of(Vec2 size) {
  constexpr Vec2 least_full_size{90, 55};
  const double scale = std::min({1.0, size.x / least_full_size.x, size.y / least_full_size.y});
  const Vec3 goal = scale > 0.9    ? Vec3(2, 7.32, 2.44)
                    : scale > 0.55 ? Vec3(1.5, 5.5, 2)
                                   : Vec3(1, 3.66, 1.83);
  const double half_arc = std::acos(5.5 / 9.15);
  return {.size = size,
          .goal = goal,
          .line_width = 0.14,
          .stripes = 2 * static_cast<int>(std::ceil(9 * scale)),
          .centre_radius = 9.15 * scale,
          .corner_radius = 1,
          .penalty_distance = 11 * scale,
          .areas = {SoccerPitch::area_of(16.5 * scale, 40.32 * scale),
                    SoccerPitch::area_of(5.5 * scale, 18.32 * scale),
                    arc({11 * scale, 0}, 9.15 * scale, -half_arc, half_arc)}};
}

Vec2 size_of(const Board& board) {
  return board.pitch == Vec2{} ? usual_pitch : board.pitch;
}

std::vector<Goal> goals_of(const Board& board) {
  std::vector<Goal> goals;
  if (board.lines) {
    const Vec2 post(size_of(board).x / 2, pitch_of(size_of(board)).goal.y / 2);
    goals = {{post, post * Vec2(1, -1)}, {-post, post * Vec2(-1, 1)}};
  }
  for (const Mark& mark : board.marks) {
    if (mark.kind == "goal") goals.push_back({mark.at, mark.to});
  }
  return goals;
}

std::optional<Goal> goal_for(const Board& board, int team, Vec2 from) {
  std::vector<Goal> goals = goals_of(board);
  if (board.lines) goals.erase(goals.begin() + 1 - team);
  if (goals.empty()) return std::nullopt;
  return std::ranges::min(goals, {},
                          [&](const Goal& goal) { return glm::distance(goal[0] + goal[1], 2.0 * from); });
}

}  // namespace understudy::eleven
