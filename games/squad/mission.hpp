#pragma once

#include <span>

#include "games/squad/state.hpp"

namespace understudy::squad {

/// Everyone in his place. The threats fire on whom they see, and the squad has no orders.
World mission_on(Map map, std::uint64_t seed);

/// One tick. It ends when the objective is reached with no known threat left, or the squad or the time is
/// gone.
void advance(World& world, std::span<const Intent> intents);

/// A teacher's play on a generated map. Refuses an unknown teacher.
World taught_by(const std::string& teacher, std::uint64_t seed);
std::vector<std::string> teachers();

}  // namespace understudy::squad
