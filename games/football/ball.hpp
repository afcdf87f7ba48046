#pragma once

#include <span>

#include "engine/world.hpp"

namespace understudy::football {

/// Brings the events and the ball up to `time`, when the players are already there.
void follow_play(World& world, double time);

/// Lets the ball go if its holder means to and may: once a play, from behind the line.
void throw_pass(World& world, std::span<const Intent> intents, double time);

/// Moves a pass that is in the air, and settles who gets it.
void fly_pass(World& world, double time);

}  // namespace understudy::football
