#pragma once

#include "animation/skeleton.hpp"

namespace understudy::animation {

/// How a player waits for play to begin. The default is to stand upright.
struct Stance {
  double drop = 0;         ///< Of the hips, in metres.
  double lean = 0;         ///< Of the back, in radians.
  bool hand_down = false;  ///< On the ground.
};

/// In his root's frame.
Joints joints_in(const Stance& stance);

}  // namespace understudy::animation
