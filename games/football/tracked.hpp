#pragma once

#include "datasets/tracking.hpp"
#include "engine/play/play.hpp"
#include "engine/world.hpp"

namespace understudy::football {

/// The play as it stood on `first_frame`, which is time 0, with every player and the ball on a track.
/// Players keep their order; one whose name is taken gets a number after it. Earlier events have negative
/// times.
World world_of(const Tracking& play, std::size_t first_frame);

/// The whole play as track rules, to be saved or edited. A kick gets no referee.
Play play_of(const Tracking& tracked);

/// Plays the world on and follows it ten times a second, as a stadium's tracking would. The play's id and
/// game are left for the caller.
Tracking track(World world, double seconds);

}  // namespace understudy::football
