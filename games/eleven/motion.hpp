#pragma once

#include <span>

#include "engine/world.hpp"

namespace understudy::eleven {

/// Moves the players and the ball by one tick.
void advance(World& world, std::span<const Intent> intents);

/// What he must do to be at this velocity soon.
Vec2 acceleration_towards(Vec2 velocity, const Player& player);

}  // namespace understudy::eleven
