#pragma once

#include "engine/ghost.hpp"

namespace understudy::football {

/// Only a run or a pass that has all 22 players and the whole phase gives one.
Result<std::vector<Stretch>> stretches_of(const Tracking& play, const GhostOptions& options);
World world_for(const Tracking& play, const Stretch& stretch, const GhostOptions& options);
Coverage coverage_in(const World& world, const Tracking& play, const Stretch& stretch);

// Their settings are the best on the learning split of the highlights; docs/figures.md gives the commands.

/// Alone, he covers the receiver who is nearest. Together, each takes a different one; of those left over,
/// the ones on the line rush and the rest drop.
Baseline cover_baseline(bool together);
/// He takes a landmark by where he lines up: deep, outside or underneath. On the line, he rushes.
Baseline zone_baseline(bool together);

}  // namespace understudy::football
