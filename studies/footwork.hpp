#pragma once

#include <functional>
#include <memory>

#include "animation/motion.hpp"
#include "datasets/tracking.hpp"
#include "studies/agreement.hpp"

namespace understudy {

/// How well figures act a match out, seen 60 times a second.
struct Footwork {
  Mean off_path;  ///< Metres from his hips to where the tracking has him.
  Mean slide;     ///< Metres a second over the ground, of a toe that is under 5 cm high.
  /// Poses that are not finite, have a joint under the ground, the head under 1.1 m or over 2.3 m, or a joint
  /// that moves faster than 40 m/s.
  std::size_t blow_ups = 0;
};

/// Asked for one player after another, each in order of time, and only while he is tracked.
using Poser = std::function<animation::Joints(std::size_t player, double time)>;

Footwork footwork_of(const Tracking& match, const Poser& poser);
Footwork footwork_of(const std::shared_ptr<const Tracking>& match,
                     std::shared_ptr<const animation::Motion> motion);

}  // namespace understudy
