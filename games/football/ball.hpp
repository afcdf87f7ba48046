#pragma once

#include "engine/world.hpp"

namespace understudy::football {

/// Brings the events and the ball up to `time`, when the players are already there.
void follow_play(World& world, double time);

}  // namespace understudy::football
