#pragma once

#include "engine/team_game.hpp"

namespace understudy {

/// Soccer with plain sensors: positions, velocities and the referee's calls, and none that a teacher
/// computes.
const TeamGame& plain_soccer();
/// The same, played through the viewer's controls: a stick and two buttons. Its only teacher is `keyboard`.
const TeamGame& pad_soccer();

}  // namespace understudy
