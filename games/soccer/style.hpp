#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "games/soccer/pitch.hpp"

namespace understudy::soccer {

/// How a scripted team plays. Lengths are metres, and the defaults are the book's team.
struct Style {
  Formation defending = kick_off_formation;
  Formation attacking{3, 5, 9, 13};

  double comfort_zone = 60 * pixel;  ///< He looks for a pass when an opponent in front is this near.
  double min_pass = 120 * pixel;
  double max_pass = 300 * pixel;
  double min_pass_gain = -50;  ///< Up the pitch.
  double pass_clearance = 0;   ///< That a lane needs. Below zero, he takes risks.
  double answer_chance = 0.5;  ///< That he passes to a team-mate who asks.

  double shot_range = 50;
  double shot_clearance = 0;
  double pot_shot_chance = 0.005;

  double dribble_length = 75 * pixel;
  double dribble_to_goal = 0;  ///< 0 dribbles straight up the pitch, and 1 at the goal.
  double dribble_swerve = 0;   ///< How hard he turns from an opponent in his way.

  double support_distance = 200 * pixel;
  double spot_pass_score = 2;
  double spot_shot_score = 1;
  double spot_distance_score = 2;
  double receiver_threat = 70 * pixel;  ///< With an opponent this near, a receiver goes to the ball.

  double keeper_min_pass = 50 * pixel;
  double keeper_tending_distance = 20 * pixel;
  double keeper_intercept_range = 100 * pixel;

  bool operator==(const Style&) const = default;
};

struct NamedStyle {
  std::string name;
  Style style;
};

/// The built-in teachers. They share the book's keeper, as a driven side does.
const std::vector<NamedStyle>& styles();

/// Reads a `.toml` file of parameters, or refuses it.
Style load_style(const std::filesystem::path& path);

}  // namespace understudy::soccer
