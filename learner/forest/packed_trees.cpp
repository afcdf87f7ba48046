#include "learner/forest/packed_trees.hpp"

#include <bit>
#include <limits>
#include <map>
#include <stdexcept>
#include <utility>

namespace understudy::learner {
namespace {

std::uint16_t narrowed(std::size_t number) {
  if (number > std::numeric_limits<std::uint16_t>::max())
    throw std::length_error("a tree has too many features or branches");
  return static_cast<std::uint16_t>(number);
}

/// Whether one class has all the votes.
bool is_pure(ValueView leaf) {
  return std::ranges::count(leaf, 1) == 1 && std::ranges::count(leaf, 0) + 1 == std::ssize(leaf);
}

}  // namespace

PackedTrees::PackedTrees(const std::vector<Tree>& trees) : leaves_(0, trees.front().leaves().columns()) {
  // Most leaves that choose a class are pure, and those share their rows.
  std::map<std::ptrdiff_t, std::uint32_t> pure_rows;
  const auto row_for = [&](ValueView leaf) {
    const auto row = static_cast<std::uint32_t>(leaves_.rows());
    if (is_pure(leaf)) {
      const auto [known, fresh] = pure_rows.try_emplace(std::ranges::find(leaf, 1) - leaf.begin(), row);
      if (!fresh) return known->second;
    }
    leaves_.append(leaf);
    return row;
  };
  for (const Tree& tree : trees) {
    roots_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    for (std::size_t index = 0; index < tree.nodes_.size(); ++index) {
      const Tree::Node& node = tree.nodes_[index];
      nodes_.push_back(node.feature == Tree::is_leaf
                           ? Node{row_for(tree.leaves()[node.next])}
                           : Node{std::bit_cast<std::uint32_t>(node.threshold), narrowed(node.feature),
                                  narrowed(node.next - index)});
    }
  }
  nodes_.shrink_to_fit();
  leaves_.shrink_to_fit();
}

void PackedTrees::walk(ValueView features, Reached& reached) const {
  // The trees that are still on their way, and where each has got to.
  std::array<const Node*, most> places;
  std::array<std::uint32_t, most> trees;
  std::array<std::uint32_t, most> rows;
  for (std::uint32_t tree = 0; tree < size(); ++tree) {
    places[tree] = &nodes_[roots_[tree]];
    trees[tree] = tree;
  }
  for (std::size_t walking = size(); walking > 0;) {
    const std::size_t count = std::exchange(walking, 0);
    for (std::size_t at = 0; at < count; ++at) {
      const Node node = *places[at];
      const std::uint32_t tree = trees[at];
      // Each is written whether or not it is wanted, and overwritten if it was not.
      rows[tree] = node.value;
      trees[walking] = tree;
      places[walking] =
          places[at] + node.jump + (features[node.feature] > std::bit_cast<float>(node.value) ? 1 : 0);
      walking += node.jump != 0 ? 1 : 0;
    }
  }
  for (std::size_t tree = 0; tree < size(); ++tree) reached[tree] = leaves_[rows[tree]].data();
}

bool PackedTrees::sound(std::size_t features, std::size_t width) const {
  const std::size_t rows = leaves_.rows();
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    if (node.feature >= features ||
        (node.jump == 0 ? node.value >= rows : index + node.jump + 1 >= nodes_.size()))
      return false;
  }
  return size() <= most && (size() == 0 || this->width() == width) &&
         std::ranges::all_of(roots_, [&](std::uint32_t root) { return root < nodes_.size(); });
}

}  // namespace understudy::learner
