#pragma once

#include <span>

#include "sim/outcome.hpp"
#include "sim/world.hpp"

namespace understudy::football {

/// After the players and the ball have moved: lets blocks be shed, and calls a tackle, a touchdown or a step
/// out of bounds.
void officiate(World& world, std::span<const Intent> intents, double time);

/// Ends the play where the ball is, as a run, a completion or a sack.
void call_down(World& world, double time, std::optional<PlayerId> carrier, double spot);

void blow_whistle(World& world, Outcome outcome);

}  // namespace understudy::football
