#pragma once

#include "learner/forest/tree.hpp"

namespace understudy::learner {

/// Grown trees, laid out to be walked side by side. One tree's walk waits for memory at every step and
/// mispredicts half its branches; many at once, with no branches, hide both.
class PackedTrees {
 public:
  static constexpr std::size_t most = 48;
  /// The leaf that each tree reaches.
  using Reached = std::array<const float*, most>;

  PackedTrees() = default;
  explicit PackedTrees(const std::vector<Tree>& trees);

  std::size_t size() const { return roots_.size(); }
  /// Numbers in a leaf.
  std::size_t width() const { return leaves_.columns(); }
  void walk(ValueView features, Reached& reached) const;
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
