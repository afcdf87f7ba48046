#pragma once

#include <span>

#include "sim/squad/state.hpp"

namespace understudy::squad {

/// Above this speed he counts as moving.
inline constexpr double standing_speed = 0.5;

/// A run at full speed to a far point, in a fight.
bool is_dash(const World& world, PlayerId player, Vec2 destination, double speed);

/// Ten times a second, except during a dash, which only a person or a new order can break off.
bool decides(const World& world, PlayerId player);

/// Moves everyone by one tick. He finds his own way to a destination.
void move_soldiers(World& world, std::span<const Intent> intents);

}  // namespace understudy::squad
