#pragma once

#include <string_view>

namespace understudy::eleven {

/// How its situations are put to a coach. docs/schema.md gives the keys.
inline constexpr std::string_view words = R"(
actions = {acceleration = "moves {}"}
idle = "keeps going"
middle = 0
places = [
  {name = "in their box", "position.x" = [36, inf], "position.y" = [-20, 20]},
  {name = "in our box", "position.x" = [-inf, -36], "position.y" = [-20, 20]},
  {name = "near the left touchline", "position.y" = [22, inf]},
  {name = "near the right touchline", "position.y" = [-inf, -22]},
  {name = "in the final third", "position.x" = [17.5, inf]},
  {name = "in our third", "position.x" = [-inf, -17.5]},
  {name = "in midfield"}]
circumstances = [
  [{name = "close to the ball", ball = [0, 8]}, {name = "far from the ball", ball = [30, inf]}],
  [{name = "tightly marked", rivals = [0, 3]}, {name = "in space", rivals = [10, inf]}]]
units = {position = "m", velocity = "m/s", ball = "m", ball_velocity = "m/s", ball_height = "m"}

[labels]
acceleration = "his running"
position = "where he is"
velocity = "how he is running"
station = "his place in the shape"
ball = "where the ball is"
ball_velocity = "how the ball is moving"
ball_height = "the height of the ball"
mates_middle = "where his team is"
mates_velocity = "how his team is moving"
rivals_velocity = "how the opponents are moving"
mates = "his team-mates"
rivals = "the opponents"
)";

}  // namespace understudy::eleven
