#pragma once

#include "sim/play/grammar.hpp"
#include "sim/world.hpp"

/// Soccer's plays, in metres from the centre spot. A clip of a match is one.
namespace understudy::soccer {

const Grammar& grammar();

/// Refuses a play whose players are not two teams of five, in order.
void set_up(const Play& play, World& world);

/// One tick. A play's cues are announced, and a ball on a track follows it with no referee.
void advance_play(World& world, std::span<const Intent> intents);

}  // namespace understudy::soccer
