#pragma once

#include <functional>
#include <vector>

#include "datasets/tracking.hpp"

namespace understudy::football {

/// An episode for each wanted player, from the snap to the whistle. Tracking has no actions, so a sample's
/// action is the player's mean acceleration over the next moments.
std::vector<Episode> episodes_of(const TrackedPlay& play,
                                 const std::function<bool(const TrackedPlayer&)>& wanted);

}  // namespace understudy::football
