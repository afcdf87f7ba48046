#pragma once

#include <span>

#include "engine/play/board.hpp"
#include "engine/world.hpp"

// What happens in a coach's play beyond the players' rules.
namespace understudy::eleven {

/// Anyone meets a pass that is meant for him, and a keeper with no rule keeps his goal.
Intent with_instinct(const World& world, PlayerId player, const Intent& intent);
/// Plays the ball for one tick, and blows for a goal, offside, a ball that is out, or one that is won.
void referee(World& world, std::span<const Intent> intents);
/// Soon after the whistle, or after the last thing that was drawn.
bool drill_is_over(const World& world);

/// The x beyond which the team's players are offside.
double offside_line(const World& world, int team);
/// Where a shot goes: inside the far post of the nearest goal, or with none to the end of the pitch.
Vec2 shot_aim(const Board& board, int team, Vec2 from);

}  // namespace understudy::eleven
