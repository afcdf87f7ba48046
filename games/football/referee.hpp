#pragma once

#include <span>

#include "engine/world.hpp"

namespace understudy::football {

/// After the players and the ball have moved: lets blocks be shed, and calls a tackle, a touchdown or a step
/// out of bounds.
void officiate(World& world, std::span<const Intent> intents, double time);

/// Ends the play where the ball is, as a run, a completion or a sack.
void call_down(World& world, double time, std::optional<PlayerId> carrier, double spot);

/// Stops everyone. With no referee it does nothing.
void blow_whistle(World& world, Outcome outcome);

/// Before they move: one who was waiting for the play to end goes on to his next step.
void release_waiters(World& world);

}  // namespace understudy::football
