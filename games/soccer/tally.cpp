#include "games/soccer/tally.hpp"

#include <algorithm>

namespace understudy::soccer {
namespace {

constexpr double short_pass_limit = 9;
constexpr double medium_pass_limit = 15;
constexpr double moment_seconds = ticks_per_decision * tick_length;

}  // namespace

void Tally::count_touch(const Touch& touch, const std::optional<Touch>& previous) {
  const int team = team_of(touch.player);
  if (previous && previous->kick == Kick::pass && shirt_of(previous->player) != keeper &&
      team_of(previous->player) == team && previous->player != touch.player) {
    ++passes_completed_;
  }
  if (shirt_of(touch.player) == keeper) return;
  const Vec2 way = turned_for(team, touch.aim - touch.from);
  const double length = glm::length(way);
  if (touch.kick == Kick::pass) {
    ++passes_by_length_[length < short_pass_limit ? 0 : length < medium_pass_limit ? 1 : 2];
    pass_metres_ += length;
    pass_gain_ += way.x;
  } else if (touch.kick == Kick::shot) {
    ++shots_;
    shot_metres_ += glm::distance(turned_for(team, touch.from), goal_centre);
  } else {
    ++dribbles_;
    dribble_sideways_ += std::abs(direction_of(way).y);
  }
}

void Tally::count_positions(const View& view, bool in_control) {
  Shape& shape = in_control ? attacking_ : defending_;
  ++shape.moments;
  for (const Shirt shirt : field_shirts) {
    mark(players_, view.mates[shirt]);
    shape.depth += view.mates[shirt].x / field_shirts.size();
    shape.width += std::abs(view.mates[shirt].y) / field_shirts.size();
  }
  if (in_control) mark(ball_, view.ball);
}

double Tally::lead_in_control() const {
  return (attacking_.moments - defending_.moments) * moment_seconds;
}

void Tally::mark(Grid& grid, Vec2 point) {
  const auto cell = [](double across, double count) {
    return static_cast<std::size_t>(std::clamp((across + 1) / 2 * count, 0.0, count - 1));
  };
  ++grid[cell(-point.y / half_width, rows) * columns + cell(point.x / half_length, columns)];
}

HeatMap Tally::heat_map(std::string name, const Grid& grid) {
  HeatMap map{std::move(name), columns, {}};
  for (const int moments : grid) map.cells.push_back(moments * moment_seconds);
  return map;
}

Statistics Tally::statistics() const {
  const auto [short_passes, medium_passes, long_passes] = passes_by_length_;
  const double passes = short_passes + medium_passes + long_passes;
  const auto style = [](const char* name, double total, double over) {
    return Measure{name, total, over, true};
  };
  return {goals,
          {
              {"possession", attacking_.moments, attacking_.moments + defending_.moments},
              {"passes", passes},
              {"short_passes", short_passes},
              {"medium_passes", medium_passes},
              {"long_passes", long_passes},
              {"pass_completion", passes_completed_, passes},
              {"shots", shots_},
              {"dribbles", dribbles_},
              {"shot_distance", shot_metres_, shots_},
              style("pass_share", passes, passes + shots_ + dribbles_),
              style("short_pass_share", short_passes, passes),
              style("long_pass_share", long_passes, passes),
              style("pass_length", pass_metres_, passes),
              style("pass_gain", pass_gain_, passes),
              style("dribble_sideways", dribble_sideways_, dribbles_),
              style("attacking_depth", attacking_.depth, attacking_.moments),
              style("attacking_width", attacking_.width, attacking_.moments),
              style("defending_depth", defending_.depth, defending_.moments),
              style("defending_width", defending_.width, defending_.moments),
          },
          {heat_map("players", players_), heat_map("ball", ball_)}};
}

}  // namespace understudy::soccer
