#pragma once

#include <span>

#include "engine/world.hpp"

namespace understudy::football {

/// Moves every player by one tick.
void move_players(World& world, std::span<const Intent> intents);

}  // namespace understudy::football
