#pragma once

#include "sim/world.hpp"

namespace understudy::football {

/// The play as it stood on `first_frame`, which is time 0, with every player and the ball on a track.
/// Players keep their order; one whose name is taken gets a number after it. Earlier events have negative
/// times.
World world_of(const TrackedPlay& play, std::size_t first_frame);

}  // namespace understudy::football
