#pragma once

#include <string_view>

namespace understudy::squad {

/// How its situations are put to a coach. docs/schema.md gives the keys.
inline constexpr std::string_view words = R"(
actions = {move = "moves {}", fire = "fires {}"}
landmarks = {leader = "to the leader", covers = "to cover", objective = "to the objective", threats = "at a threat"}
places = [
  {name = "at the objective", objective = [0, 4]},
  {name = "at the head of the squad", leads = true},
  {name = "by cover", contact = true, covers = [0, 1]},
  {name = "beside the leader", leader = [0, 5]},
  {name = "in the open"}]
circumstances = [
  [{name = "pinned down", pinned = [0.5, inf]},
   {name = "with a threat in sight", sees_threat = true},
   {name = "in contact", contact = true},
   {name = "with all quiet"}],
  [{name = "in a narrow place", room = [0, 6]}]]
units = {speed = "m/s", room = "m", contact_time = "s"}

[labels]
move = "moving"
speed = "his pace"
fire = "firing"
leads = "being the leader"
rank = "his place in the squad"
velocity = "how he is moving"
health = "his health"
pinned = "how pinned down he is"
room = "the room to his sides"
leader = "where the leader is"
leader_velocity = "how the leader is moving"
leader_heading = "the way the leader faces"
objective = "where the objective is"
contact = "being in contact"
contact_time = "the time since contact"
sees_threat = "a threat in sight"
losses = "the squad's losses"
mates = "the rest of the squad"
threats = "the threats"
covers = "the cover nearby"
)";

}  // namespace understudy::squad
