#pragma once

#include "animation/bvh.hpp"

namespace understudy::animation {

inline constexpr double frame_rate = 30;

/// Frames of our skeleton in the world, at `frame_rate`.
using Clip = std::vector<Joints>;

/// Finds our joints among the capture's by their names, and takes the direction of each bone. Units and the
/// up axis are worked out from the body. An error says which joints are missing.
Result<Clip> retarget(const Capture& capture);

}  // namespace understudy::animation
