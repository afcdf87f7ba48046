#pragma once

#include <cstdint>
#include <optional>

namespace understudy {

/// A fit depends on its samples and these, and on nothing else.
struct LearnOptions {
  std::uint64_t seed = 1;
  /// Pairs each action with the situation this many samples before it, for a clone that is quicker than its
  /// teacher. Without it the clone keeps his timing.
  std::optional<std::uint32_t> reaction_delay;
  /// Past this many samples, the most redundant are dropped at each fit. 0 keeps them all.
  std::uint64_t max_samples = 0;

  // Parts of the learner, for studies of what each adds.
  bool tree = true;
  bool metric = true;
  bool anchors = true;
  bool mirror = true;
  bool graph = true;

  /// For an actuator that moves a position: the share of the usual roll-outs to train through. With 0, it is
  /// learned as any other is. Only such a policy stores it.
  float rollouts = 1;

  friend void fields(auto& io, LearnOptions& o) {
    io(o.seed, o.reaction_delay, o.max_samples, o.tree, o.metric, o.anchors, o.mirror, o.graph);
  }
};

}  // namespace understudy
