#pragma once

#include <string_view>

namespace understudy::soccer {

/// How its situations are put to a coach. docs/schema.md gives the keys.
inline constexpr std::string_view words = R"(
actions = {move = "runs {}", shoot = "shoots", pass = "passes {}", dribble = "dribbles {}"}
landmarks = {ball = "to the ball", ball_meeting = "to meet the ball", ball_stop = "after the ball"}
middle = 0
places = [
  {name = "in front of their goal", "position.x" = [13, inf], "position.y" = [-6, 6]},
  {name = "in front of our goal", "position.x" = [-inf, -13], "position.y" = [-6, 6]},
  {name = "near the left touchline", "position.y" = [7, inf]},
  {name = "near the right touchline", "position.y" = [-inf, -7]},
  {name = "in the final third", "position.x" = [7, inf]},
  {name = "in our third", "position.x" = [-inf, -7]},
  {name = "in midfield"}]
circumstances = [
  [{name = "at a kick-off", kick_off = true},
   {name = "under pressure", can_kick = true, space = [0, 3]},
   {name = "with time on the ball", can_kick = true},
   {name = "with the keeper holding it", keeper_holds = "ours"},
   {name = "with their keeper holding it", keeper_holds = "theirs"},
   {name = "nearest to the ball", nearest_to_ball = true},
   {name = "when we have the ball", control = "us"},
   {name = "when they have the ball", control = "them"}],
  [{name = "closely marked", can_kick = false, nearest_to_ball = false, space = [0, 2.5]},
   {name = "close by", nearest_to_ball = false, ball_distance = [0, 7]},
   {name = "far from it", nearest_to_ball = false, ball_distance = [14, inf]}]]
units = {position = "m", space = "m", pressure = "m", ball_distance = "m", goal_distance = "m", control_time = "s", last_touch_time = "s"}

[labels]
move = "running"
shoot = "shooting"
pass = "passing"
dribble = "dribbling"
position = "where he is"
velocity = "how he is running"
heading = "the way he faces"
role = "his role"
wing = "his wing"
shirt = "his shirt"
kick_off_spot = "his kick-off place"
pressure = "the room ahead of him"
space = "the room around him"
ball = "where the ball is"
ball_velocity = "how the ball is moving"
ball_stop = "where the ball will stop"
ball_meeting = "where he could meet the ball"
ball_ahead = "the ball's way ahead of him"
ball_path = "the ball's path"
ball_distance = "how far off the ball is"
ball_facing = "how squarely he faces the ball"
nearest_to_ball = "being nearest to the ball"
ball_lead = "his lead in the race to the ball"
path_lead = "his lead to the ball's path"
ball_closing = "how fast the ball comes at him"
meeting_lead = "his lead to meet the ball"
ball_angle = "whether the ball comes his way"
can_kick = "having the ball at his feet"
kick_off = "a kick-off"
control = "who has the ball"
control_time = "how long they have had it"
keeper_holds = "a keeper holding the ball"
last_touch_by = "who touched it last"
last_touch = "the last touch"
last_touch_time = "the time since the last touch"
attacker_on_ball = "a forward being on the ball"
goal_distance = "how far the ball is from goal"
teammates = "his team-mates"
shot_lane = "the way to goal"
pass_lanes = "the passes that are on"
opponents = "the opponents"
)";

}  // namespace understudy::soccer
