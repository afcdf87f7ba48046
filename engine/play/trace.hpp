#pragma once

#include <ostream>

#include "engine/game.hpp"

namespace understudy {

inline constexpr std::string_view trace_heading = "time,player,x,y,rule\n";

/// Plays on for `seconds`. If given a trace, writes it CSV with a row for each player and the ball on each
/// tick, the first and last included, in the game's unit.
void run_for(const Game& game, World& world, double seconds, std::ostream* trace = nullptr);

}  // namespace understudy
