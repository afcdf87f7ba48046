#pragma once

#include <span>
#include <vector>

#include "engine/world.hpp"

namespace understudy::football {

/// What players do without being told. A receiver goes to the ball, a runner runs for daylight, defenders
/// leave their coverage for the ball, and everyone stops at the whistle. Tracks are left alone.
std::vector<Intent> with_instincts(const World& world, std::span<const Intent> intents);

/// Moves every player by one tick.
void move_players(World& world, std::span<const Intent> intents);

}  // namespace understudy::football
