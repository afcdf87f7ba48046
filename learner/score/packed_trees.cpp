#include "learner/score/packed_trees.hpp"

#include <array>
#include <bit>
#include <stdexcept>
#include <utility>

#include <Eigen/Core>

namespace understudy::learner {
namespace {

constexpr std::uint32_t nan_bits = 0x7FC0'0000;
constexpr std::uint32_t most_leaves = 0x40'0000;
constexpr std::size_t abreast = 12;

/// Adds some of each leaf's parts, from `first` on, keeping their sums in registers.
template <std::size_t count>
void add_parts(std::span<const float* const> leaves, std::size_t first, std::span<float> sums) {
  using Parts = Eigen::Array<float, count, 1>;
  Parts sum = Parts::Zero();
  for (const float* leaf : leaves) sum += Parts::Map(leaf + first);
  add_to(sums.subspan(first, std::min(count, sums.size() - first)), {sum.data(), count});
}

}  // namespace

PackedTrees::PackedTrees(std::span<const Tree> trees) {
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
  if (std::cmp_not_equal(std::ranges::count(features, is_leaf), leaf_count) ||
      leaves.size() != leaf_count * width || leaf_count > most_leaves || (leaf_count > 0 && width == 0))
    return false;
  leaves_ = Matrix(leaf_count, (std::size_t{width} + 3) / 4 * 4);
  nodes_.reserve(features.size());
  std::uint32_t leaf = 0;
  for (const float scale : scales) {
    if (roots_.size() % abreast == 0) depths_.push_back(0);
    roots_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    unsigned depth = 0;
    for (std::size_t at = nodes_.size(), end = at + 1, level_end = end; at < end; ++at) {
      if (at == level_end) {
        level_end = end;
        depths_.back() = std::max(depths_.back(), ++depth);
      }
      if (at == features.size() || end - at >= is_leaf) return false;
      if (features[at] == is_leaf) {
        for (std::size_t part = 0; part < width; ++part)
          leaves_[leaf][part] = scale * static_cast<float>(leaves[std::size_t{leaf} * width + part]);
        nodes_.push_back({nan_bits | leaf++});
      } else {
        nodes_.push_back({std::bit_cast<std::uint32_t>(thresholds[at - leaf]), features[at],
                          static_cast<std::uint16_t>(end - at)});
        end += 2;
      }
    }
  }
  return nodes_.size() == features.size();
}

void PackedTrees::add_leaves(ValueView features, std::span<float> sums) const {
  std::array<const float*, 16 * abreast> reached;
  for (std::size_t done = 0; done < roots_.size(); done += reached.size()) {
    const std::size_t count = std::min(reached.size(), roots_.size() - done);
    for (std::size_t first = 0; first < count; first += abreast) {
      std::array<const Node*, abreast> places;
      for (std::size_t at = 0; at < abreast; ++at)
        places[at] = &nodes_[roots_[done + std::min(first + at, count - 1)]];
      // A tree that has reached its leaf stays there.
      for (unsigned left = depths_[(done + first) / abreast]; left > 0; --left) {
        for (const Node*& place : places)
          place += std::size_t{place->jump} +
                   std::size_t{features[place->feature] > std::bit_cast<float>(place->value)};
      }
      for (std::size_t at = 0; at < abreast; ++at)
        reached[first + at] = leaves_[places[at]->value ^ nan_bits].data();
    }
    std::size_t part = 0;
    for (; part + 12 < sums.size(); part += 16) add_parts<16>(std::span(reached).first(count), part, sums);
    for (; part < sums.size(); part += 4) add_parts<4>(std::span(reached).first(count), part, sums);
  }
}

bool PackedTrees::sound(std::size_t features, std::size_t width) const {
  return (roots_.empty() || stored_.width == width) &&
         std::ranges::all_of(nodes_, [&](const Node& node) { return node.feature < features; });
}

}  // namespace understudy::learner
