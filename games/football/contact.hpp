#pragma once

#include <span>

#include "engine/world.hpp"

// What happens when players meet. A player on a track passes through everyone.
namespace understudy::football {

/// Mass times strength.
double power(const Player& player);
/// Near enough to block or tackle.
bool within_reach(const Player& a, const Player& b);
/// Whether an opponent has hold of him.
bool is_blocked(std::span<const Player> players, std::span<const Intent> intents, PlayerId player);

/// Before they move: slow players step aside, and those locked in a block shove each other.
void allow_for_contact(const World& world, std::span<const Intent> intents,
                       std::span<Vec2> wanted_velocities);

/// After they move: parts those who overlap, and has them bounce.
void collide(World& world, std::span<const Intent> intents);

}  // namespace understudy::football
