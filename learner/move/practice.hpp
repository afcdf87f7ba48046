#pragma once

#include "core/work.hpp"
#include "learner/move/movement.hpp"
#include "learner/perceive/examples.hpp"

namespace understudy::learner {

/// Learns a movement by backpropagation through its own roll-outs. A clone of single steps never sees where
/// its own errors lead; this one is trained on just that.
struct Practice {
  const LearnOptions& options;
  unsigned threads = 0;
  const Movement* start = nullptr;  ///< To go on from.
  Progress progress;
  std::function<void(const Movement&)> draft;  ///< Is given an early one, if the practice is long.

  /// It is empty if the teaching has no `Tracks`.
  Movement learn(const Examples& examples, const Episodes& episodes) const;
};

}  // namespace understudy::learner
