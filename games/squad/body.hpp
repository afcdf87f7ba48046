#pragma once

#include <span>

#include "games/squad/state.hpp"

namespace understudy::squad {

/// Above this speed he counts as moving.
inline constexpr double standing_speed = 0.5;

inline bool decides(const World& world) {
  return world.tick % ticks_per_decision == 0;
}

/// Moves everyone by one tick. He finds his own way to a destination.
void move_soldiers(World& world, std::span<const Intent> intents);

}  // namespace understudy::squad
