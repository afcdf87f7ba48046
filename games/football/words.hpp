#pragma once

#include <string_view>

namespace understudy::football {

/// How its situations are put to a coach. docs/schema.md gives the keys.
inline constexpr std::string_view words = R"(
actions = {acceleration = "drives {}"}
idle = "keeps going"
directions = ["downfield", "left", "to the backfield", "right"]
middle = 0
places = [
  {name = "in the backfield", "position.x" = [-inf, -1.5]},
  {name = "deep on the left", "position.x" = [12, inf], "position.y" = [7, inf]},
  {name = "deep on the right", "position.x" = [12, inf], "position.y" = [-inf, -7]},
  {name = "in the deep middle", "position.x" = [12, inf]},
  {name = "out on the left", "position.y" = [10, inf]},
  {name = "out on the right", "position.y" = [-inf, -10]},
  {name = "near the line", "position.x" = [-1.5, 3]},
  {name = "underneath"}]
circumstances = [
  [{name = "with the ball", has_ball = true},
   {name = "with the ball in the air", phase = "in_the_air"},
   {name = "on a run", phase = "run"},
   {name = "just after the snap", since_snap = [0, 1]},
   {name = "late in the dropback", since_snap = [2.5, inf]}],
  [{name = "with a man on him", rivals = [0, 2.5]}, {name = "with nobody near", rivals = [8, inf]}]]
units = {position = "m", velocity = "m/s", since_snap = "s"}

[labels]
acceleration = "his running"
position = "where he is"
velocity = "how he is running"
lineup = "where he lined up"
role = "his position group"
has_ball = "having the ball"
since_snap = "the time since the snap"
phase = "pass or run"
goal = "where the end zone is"
ball = "where the ball is"
ball_velocity = "how the ball is moving"
landing = "where the pass will land"
line_moved = "how far the line has moved"
line_velocity = "how the line is moving"
rivals = "the opponents"
mates = "his team-mates"
)";

}  // namespace understudy::football
