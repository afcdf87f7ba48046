#pragma once

#include <functional>
#include <vector>

#include "datasets/tracking.hpp"

namespace understudy::football {

/// At least one.
inline std::size_t frames_in(const Tracking& play, double seconds) {
  return static_cast<std::size_t>(std::max(1L, std::lround(seconds * play.frame_rate)));
}

/// The frame on which the play ends, or else the number of frames.
std::size_t whistle_frame(const Tracking& play);

/// An episode for each wanted player, from the snap to the whistle. Tracking has no actions, so a sample's
/// action is the player's mean acceleration until the next one.
std::vector<Episode> episodes_of(const Tracking& play,
                                 const std::function<bool(const TrackedPlayer&)>& wanted);

}  // namespace understudy::football
