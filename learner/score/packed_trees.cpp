#include "learner/score/packed_trees.hpp"

#include <array>
#include <bit>
#include <limits>
#include <stdexcept>
#include <utility>

namespace understudy::learner {
namespace {

std::uint16_t narrowed(std::size_t number) {
  if (number > std::numeric_limits<std::uint16_t>::max())
    throw std::length_error("a tree has too many features or branches");
  return static_cast<std::uint16_t>(number);
}

}  // namespace

PackedTrees::PackedTrees(std::span<const Tree> trees)
    : leaves_(0, trees.empty() ? 0 : trees.front().leaves().columns()) {
  for (const Tree& tree : trees) {
    roots_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    for (std::size_t index = 0; index < tree.nodes_.size(); ++index) {
      const Tree::Node& node = tree.nodes_[index];
      nodes_.push_back(node.feature == Tree::is_leaf
                           ? Node{static_cast<std::uint32_t>(leaves_.rows() + node.next)}
                           : Node{std::bit_cast<std::uint32_t>(node.threshold), narrowed(node.feature),
                                  narrowed(node.next - index)});
    }
    leaves_.append(tree.leaves().values());
  }
  nodes_.shrink_to_fit();
  leaves_.shrink_to_fit();
}

void PackedTrees::add_leaves(ValueView features, std::span<float> sums) const {
  constexpr std::size_t abreast = 16;
  for (std::size_t first = 0; first < roots_.size(); first += abreast) {
    const std::size_t count = std::min(abreast, roots_.size() - first);
    std::array<const Node*, abreast> places{};
    for (std::size_t at = 0; at < abreast; ++at)
      places[at] = &nodes_[roots_[first + std::min(at, count - 1)]];
    // A tree that has reached its leaf stays there.
    for (unsigned walking = 1; walking != 0;) {
      walking = 0;
      for (const Node*& place : places) {
        const Node node = *place;
        const bool above = features[node.feature] > std::bit_cast<float>(node.value);
        place += node.jump + (static_cast<unsigned>(above) & static_cast<unsigned>(node.jump != 0));
        walking |= node.jump;
      }
    }
    for (const Node* leaf : std::span(places).first(count)) add_to(sums, leaves_[leaf->value]);
  }
}

bool PackedTrees::sound(std::size_t features, std::size_t width) const {
  const std::size_t rows = leaves_.rows();
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    if (node.feature >= features ||
        (node.jump == 0 ? node.value >= rows : index + node.jump + 1 >= nodes_.size()))
      return false;
  }
  return (roots_.empty() || leaves_.columns() == width) &&
         std::ranges::all_of(roots_, [&](std::uint32_t root) { return root < nodes_.size(); });
}

}  // namespace understudy::learner
