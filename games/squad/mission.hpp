#pragma once

#include <span>

#include "games/squad/state.hpp"

namespace understudy::squad {

/// Everyone in his place. The threats fire on whom they see, and the squad has no orders.
World mission_on(Map map, std::uint64_t seed);

// One tick, in order.

/// Moves everyone. He finds his own way to a destination.
void move_soldiers(World& world, std::span<const Intent> intents);
/// Everyone who aims and is ready fires a round, which pins its target and may hit him.
void exchange_fire(World& world);
/// The mission ends when the objective is reached with no known threat left, or the squad or the time is
/// gone.
void judge(World& world);

}  // namespace understudy::squad
