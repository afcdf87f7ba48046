#pragma once

#include "games/squad/state.hpp"

// What a soldier can tell about the ground and the other side.
namespace understudy::squad {

/// Those of the other team whom he knows of, the nearest first. Threats know of the whole squad.
std::vector<PlayerId> foes_of(const World& world, PlayerId player);
/// In sight and in range.
bool can_hit(const World& world, PlayerId shooter, PlayerId target);

/// What he takes cover from and closes in on: the nearest known threat, or else the objective.
struct Danger {
  Vec2 place;
  const Walks& walks;
};
Danger danger_to(const World& world, PlayerId player);

}  // namespace understudy::squad
