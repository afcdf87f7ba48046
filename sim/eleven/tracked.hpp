#pragma once

#include "datasets/tracked_match.hpp"
#include "sim/world.hpp"

namespace understudy::eleven {

/// For each player, his mean place among his mates over the minute up to the frame.
std::vector<Vec2> stations_at(const TrackedMatch& match, std::size_t frame);

/// The match as it stood, from that frame and earlier ones alone. It has no rules to play on with.
World snapshot(const TrackedMatch& match, std::size_t frame, std::vector<Vec2> stations);

/// The same as time 0, with everyone and the ball on a track for `seconds`. Players keep their order. A ball
/// that the tracking has lost stays where it was last seen.
World world_of(const TrackedMatch& match, std::size_t frame, double seconds);

}  // namespace understudy::eleven
