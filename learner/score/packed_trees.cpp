#include "learner/score/packed_trees.hpp"

#include <array>
#include <bit>
#include <stdexcept>
#include <utility>

#include "learner/processor.hpp"

namespace understudy::learner {
namespace {

constexpr std::uint32_t leaf_bits = 0xFFC0'0000;
constexpr std::size_t most_quads = 0x40'0000;

/// Keys sort as their values do, with NaN first. Comparing whole numbers takes half as long as comparing
/// floats.
std::uint32_t key_of(float value) {
  const auto bits = std::bit_cast<std::int32_t>(value + 0.0F);  // The sum is never -0.
  const auto key = static_cast<std::uint32_t>(bits ^ (bits >> 31 | INT32_MIN));
  return key & (0 - std::uint32_t{!std::isnan(value)});
}

/// Adds some of each leaf's parts, from `first` on, keeping their sums in registers.
template <std::size_t count>
void add_parts(const float* leaves, std::span<const std::uint32_t> quads, std::size_t first,
               std::span<float> sums) {
  std::array<float, count> sum{};
#pragma GCC unroll 4
  for (const std::size_t quad : quads) {
#pragma GCC unroll 16
    for (std::size_t part = 0; part < count; ++part) sum[part] += leaves[4 * quad + first + part];
  }
  add_to(sums.subspan(first, std::min(count, sums.size() - first)), sum);
}

}  // namespace

[[gnu::cold]] PackedTrees::PackedTrees(std::span<const Tree> trees) {
  for (const Tree& tree : trees) {
    stored_.width = static_cast<std::uint32_t>(tree.leaves().columns());
    float largest = 1e-30F;
    for (const float value : tree.leaves().values()) largest = std::max(largest, std::abs(value));
    const float scale = stored_.scales.emplace_back(largest / 127);
    Rows queue{0};
    for (std::size_t at = 0; at < queue.size(); ++at) {
      const Tree::Node& node = tree.nodes_[queue[at]];
      stored_.features.push_back(static_cast<std::uint16_t>(node.feature));
      if (node.feature == Tree::is_leaf) {
        for (const float value : tree.leaves()[node.next])
          stored_.leaves.push_back(static_cast<std::int8_t>(std::lround(value / scale)));
        continue;
      }
      if (node.feature >= is_leaf) throw std::length_error("a tree has too many features");
      stored_.thresholds.push_back(node.threshold);
      queue.insert(queue.end(), {node.next, node.next + 1});
    }
  }
  if (!unpack()) throw std::length_error("a tree has too many branches");
}

bool PackedTrees::unpack() {
  const auto& [width, scales, features, thresholds, leaves] = stored_;
  const std::size_t leaf_count = features.size() - thresholds.size();
  const std::size_t quads = (std::size_t{width} + 3) / 4;
  if (std::cmp_not_equal(std::ranges::count(features, is_leaf), leaf_count) ||
      leaves.size() != leaf_count * width || (leaf_count + 1) * quads > most_quads ||
      (leaf_count > 0 && width == 0))
    return false;
  leaves_ = Matrix(leaf_count + 1, 4 * quads);
  nodes_.reserve(features.size() + scales.size() / abreast + 1);
  std::size_t leaf = 0;
  std::size_t at = 0;
  const auto next_place = [&] { return static_cast<std::uint16_t>(nodes_.size() - groups_.back().start); };
  const auto add_leaf = [&](std::size_t row) {
    nodes_.push_back({leaf_bits | static_cast<std::uint32_t>(row * quads), 0, next_place()});
  };
  for (std::size_t tree = 0; tree < scales.size(); ++tree) {
    if (tree % abreast == 0) {
      groups_.push_back({static_cast<std::uint32_t>(nodes_.size())});
      add_leaf(leaf_count);
    }
    Group& group = groups_.back();
    group.roots[tree % abreast] = next_place();
    unsigned depth = 0;
    for (std::size_t end = at + 1, level_end = end; at < end; ++at) {
      if (at == level_end) {
        level_end = end;
        group.depth = std::max(group.depth, ++depth);
      }
      const std::size_t child = next_place() + (end - at);
      if (at == features.size() || child + 1 >= is_leaf) return false;
      if (features[at] == is_leaf) {
        for (std::size_t part = 0; part < width; ++part)
          leaves_[leaf][part] = scales[tree] * static_cast<float>(leaves[leaf * width + part]);
        add_leaf(leaf++);
      } else {
        nodes_.push_back({key_of(thresholds[at - leaf]), features[at], static_cast<std::uint16_t>(child)});
        features_read_ = std::max<std::size_t>(features_read_, features[at] + 1);
        end += 2;
      }
    }
  }
  return at == features.size();
}

void PackedTrees::add_leaves(ValueView features, Rows& keys, std::span<float> sums) const {
  if (keys.size() < features_read_) keys.resize(features_read_);
  widely([&] { std::ranges::transform(features.first(features_read_), keys.begin(), key_of); });
  const std::uint32_t* const key_at = keys.data();
  constexpr std::size_t at_once = 16;
  std::array<std::uint32_t, at_once * abreast> reached;
  for (std::span left(groups_); !left.empty(); left = left.subspan(std::min(at_once, left.size()))) {
    std::size_t count = 0;
    for (const Group& group : left.first(std::min(at_once, left.size()))) {
      const Node* const nodes = &nodes_[group.start];
      std::array<std::size_t, abreast> places;
      std::ranges::copy(group.roots, places.begin());
      // A tree that has reached its leaf stays there.
      for (unsigned levels = group.depth; levels > 0; --levels) {
        for (std::size_t& place : places)
          place = nodes[place].child + std::size_t{nodes[place].bar < key_at[nodes[place].feature]};
      }
      for (const std::size_t place : places) reached[count++] = nodes[place].bar ^ leaf_bits;
    }
    widely([&] {
      const float* const leaves = leaves_.values().data();
      const std::span quads = std::span(reached).first(count);
      std::size_t part = 0;
      for (; part + 12 < sums.size(); part += 16) add_parts<16>(leaves, quads, part, sums);
      for (; part < sums.size(); part += 4) add_parts<4>(leaves, quads, part, sums);
    });
  }
}

bool PackedTrees::sound(std::size_t features, std::size_t width) const {
  return (groups_.empty() || stored_.width == width) && features_read_ <= features;
}

}  // namespace understudy::learner
