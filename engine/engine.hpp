#pragma once

#include <functional>
#include <vector>

#include "engine/game.hpp"

namespace understudy {

/// Runs every player's rules on the world as it stands, moving on from steps that have ended.
std::vector<Intent> gather_intents(const Game& game, World& world);

/// Tells team plays whose intents the caller will replace. One who is handed back starts his duty afresh.
void drive_by_hand(World& world, const std::function<bool(PlayerId)>& driven);

/// Has the game act on the intents, and advances the clock.
void apply_intents(const Game& game, World& world, std::span<const Intent> intents);

/// One fixed tick.
void step(const Game& game, World& world);

/// Steps to the tick that is nearest this time.
void step_until(const Game& game, World& world, double time);

}  // namespace understudy
