#pragma once

#include <vector>

#include "sim/game.hpp"

namespace understudy {

/// Runs every player's rules on the world as it stands, moving on from steps that have ended.
std::vector<Intent> gather_intents(const Game& game, World& world);

/// Has the game act on the intents, and advances the clock.
void apply_intents(const Game& game, World& world, std::span<const Intent> intents);

/// One fixed tick.
void step(const Game& game, World& world);

}  // namespace understudy
