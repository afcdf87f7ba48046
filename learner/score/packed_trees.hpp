#pragma once

#include "learner/score/tree.hpp"

namespace understudy::learner {

/// Grown trees, laid out to be walked side by side. One tree's walk waits for memory at every step and
/// mispredicts half its branches; many at once, with no branches, hide both.
class PackedTrees {
 public:
  PackedTrees() = default;
  explicit PackedTrees(std::span<const Tree> trees);

  /// Adds the leaf that each tree reaches.
  void add_leaves(ValueView features, std::span<float> sums) const;
  bool sound(std::size_t features, std::size_t width) const;

  friend void fields(auto& io, PackedTrees& t) { io(t.roots_, t.nodes_, t.leaves_); }

 private:
  struct Node {
    std::uint32_t value = 0;  ///< The bits of a threshold, or a row of `leaves_`.
    std::uint16_t feature = 0;
    std::uint16_t jump = 0;  ///< Ahead to the first of its two children; 0 for a leaf.

    friend void fields(auto& io, Node& n) { io(n.value, n.feature, n.jump); }
  };

  std::vector<std::uint32_t> roots_;
  std::vector<Node> nodes_;
  Matrix leaves_;
};

}  // namespace understudy::learner
