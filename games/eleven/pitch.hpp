#pragma once

#include "engine/play/board.hpp"
#include "render/soccer_pitch.hpp"

namespace understudy::eleven {

/// By the Laws of the Game. A pitch for a small-sided game has smaller goals and markings.
SoccerPitch pitch_of(Vec2 size);
Vec2 size_of(const Board& board);

/// Its two posts.
using Goal = std::array<Vec2, 2>;
/// The pitch's own, with the one that team 0 attacks first, and then those that the coach put down.
std::vector<Goal> goals_of(const Board& board);
/// The nearest that the team may score in. A coach's goal is for either team.
std::optional<Goal> goal_for(const Board& board, int team, Vec2 from);

}  // namespace understudy::eleven
