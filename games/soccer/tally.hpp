#pragma once

#include "engine/team_game.hpp"
#include "games/soccer/referee.hpp"
#include "games/soccer/view.hpp"

namespace understudy::soccer {

/// One side's running statistics. Kicks and positions are the field players'.
class Tally {
 public:
  /// Call for each of this side's touches.
  void count_touch(const Touch& touch, const std::optional<Touch>& previous);
  /// Call on the decision clock while either side is in control.
  void count_positions(const View& view, bool in_control);
  Statistics statistics() const;
  /// By how many seconds it has had the ball for longer than the other side.
  double lead_in_control() const;

  int goals = 0;
  int conceded_while_ahead = 0;

 private:
  static constexpr std::size_t columns = 22;
  static constexpr std::size_t rows = 12;
  using Grid = std::array<int, columns * rows>;

  /// Sums over the moments with, or without, the ball.
  struct Shape {
    double moments = 0;
    double depth = 0;
    double width = 0;
  };

  static void mark(Grid& grid, Vec2 point);
  static HeatMap heat_map(std::string name, const Grid& grid);

  std::array<double, 3> passes_by_length_{};
  double passes_completed_ = 0;
  double pass_metres_ = 0;
  double pass_gain_ = 0;
  double shots_ = 0;
  double shot_metres_ = 0;
  double dribbles_ = 0;
  double dribble_sideways_ = 0;
  Shape attacking_;
  Shape defending_;
  Grid players_{};
  Grid ball_{};
};

}  // namespace understudy::soccer
