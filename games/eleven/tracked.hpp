#pragma once

#include "datasets/tracking.hpp"
#include "engine/world.hpp"

namespace understudy::eleven {

/// For each player, his mean place among his mates over the minute up to the frame.
std::vector<Vec2> stations_at(const Tracking& match, std::size_t frame);

/// The match as it stood, from that frame and earlier ones alone. It has no rules to play on with.
World snapshot(const Tracking& match, std::size_t frame, std::vector<Vec2> stations);

/// The same as time 0, with everyone and the ball on a track for `seconds`. Players keep their order. A ball
/// that the tracking has lost stays where it was last seen.
World world_of(const Tracking& match, std::size_t frame, double seconds);

}  // namespace understudy::eleven
