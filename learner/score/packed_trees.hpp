#pragma once

#include "core/archive.hpp"
#include "learner/score/tree.hpp"

namespace understudy::learner {

/// Grown trees, laid out to be walked side by side. One tree's walk waits for memory at every step and
/// mispredicts half its branches; many at once, with no branches, hide both. Leaves are rounded to a byte.
class PackedTrees {
 public:
  PackedTrees() = default;
  explicit PackedTrees(std::span<const Tree> trees);

  /// Adds the leaf that each tree reaches.
  void add_leaves(ValueView features, std::span<float> sums) const;
  bool sound(std::size_t features, std::size_t width) const;

  friend void fields(Writer& io, PackedTrees& t) { io(t.stored_); }
  friend void fields(Reader& io, PackedTrees& t) {
    io(t.stored_);
    if (!t.unpack()) io.fail();
  }

 private:
  static constexpr std::uint16_t is_leaf = 0xFFFF;

  /// The trees one after another, each level by level.
  struct Stored {
    std::uint32_t width = 0;
    Values scales;                        ///< Of each tree's leaves.
    std::vector<std::uint16_t> features;  ///< Of each node, or `is_leaf`.
    Values thresholds;                    ///< Of each node that is no leaf.
    std::vector<std::int8_t> leaves;

    friend void fields(auto& io, Stored& s) { io(s.width, s.scales, s.features, s.thresholds, s.leaves); }
  };

  struct Node {
    /// The bits of a threshold. A leaf's are a NaN, which no feature is above, with its row of `leaves_`.
    std::uint32_t value = 0;
    std::uint16_t feature = 0;
    std::uint16_t jump = 0;  ///< Ahead to the first of its two children; 0 for a leaf.
  };

  bool unpack();

  Stored stored_;
  std::vector<std::uint32_t> roots_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> depths_;  ///< Of the deepest in each group of trees that is walked abreast.
  Matrix leaves_;                      ///< Padded to whole quads.
};

}  // namespace understudy::learner
