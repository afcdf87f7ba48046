#pragma once

#include <array>

#include "core/archive.hpp"
#include "learner/score/tree.hpp"

namespace understudy::learner {

/// Grown trees, laid out to be walked side by side. One tree's walk waits for memory at every step and
/// mispredicts half its branches; many at once, with no branches, hide both. Leaves are rounded to a byte.
class PackedTrees {
 public:
  PackedTrees() = default;
  explicit PackedTrees(std::span<const Tree> trees);

  /// Adds the leaf that each tree reaches. `keys` is scratch space.
  void add_leaves(ValueView features, Rows& keys, std::span<float> sums) const;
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
    /// The key of its threshold. A leaf's is above every key, and has the quad at which it starts in
    /// `leaves_`.
    std::uint32_t bar = 0;
    std::uint16_t feature = 0;
    std::uint16_t child = 0;  ///< The first of two, from the start of its group. A leaf's is itself.
  };

  static constexpr std::size_t abreast = 12;

  /// Trees that are walked side by side. Spare places have a tree of one leaf, which adds nothing.
  struct Group {
    std::uint32_t start = 0;  ///< In `nodes_`.
    std::uint32_t depth = 0;
    std::array<std::uint16_t, abreast> roots{};
  };

  bool unpack();

  Stored stored_;
  std::vector<Group> groups_;
  std::vector<Node> nodes_;
  Matrix leaves_;  ///< Padded to whole quads.
  std::size_t features_read_ = 0;
};

}  // namespace understudy::learner
