#include "learner/score/tree.hpp"

#include <algorithm>
#include <limits>

#include <Eigen/Core>

namespace understudy::learner {

Bins::Bins(const std::vector<ValueView>& inputs, Grain grain, std::vector<std::uint32_t> features)
    : features_(std::move(features)) {
  const auto bin_count = static_cast<std::size_t>(grain);
  edges_ = Matrix(columns(), bin_count - 1);
  place_edges(inputs);

  // Each step of the binary search is taken for a whole row at once, so that the searches overlap.
  bins_.resize(inputs.size() * columns());
  Values values(columns());
  const float* edges = edges_[0].data();
  for (std::size_t row = 0; row < inputs.size(); ++row) {
    std::ranges::transform(features_, values.begin(),
                           [&](std::uint32_t feature) { return inputs[row][feature]; });
    std::uint8_t* bins = &bins_[row * columns()];
    for (std::size_t step = bin_count / 2; step > 0; step /= 2) {
      const float* middles = edges + step - 1;
      for (const float value : values) {
        *bins += static_cast<std::uint8_t>(static_cast<std::size_t>(value > middles[*bins]) * step);
        middles += bin_count - 1;
        ++bins;
      }
      bins -= values.size();
    }
  }
}

void Bins::place_edges(const std::vector<ValueView>& inputs) {
  const std::size_t stride = stride_for(inputs.size(), 4 * edges_.columns());
  // The extremes join the sample, so that a value seen once still gets a bin of its own.
  const auto array_of = [](ValueView input) { return Eigen::ArrayXf::Map(input.data(), std::ssize(input)); };
  Eigen::ArrayXf lowest = array_of(inputs[0]);
  Eigen::ArrayXf highest = lowest;
  for (const ValueView input : inputs) {
    lowest = lowest.min(array_of(input));
    highest = highest.max(array_of(input));
  }
  for (std::size_t column = 0; column < columns(); ++column) {
    Values values{lowest[feature(column)], highest[feature(column)]};
    for (std::size_t row = 0; row < inputs.size(); row += stride)
      values.push_back(inputs[row][feature(column)]);
    std::ranges::sort(values);
    const auto gaps = static_cast<std::size_t>(std::ranges::unique(values).begin() - values.begin()) - 1;
    const std::size_t used = std::min(gaps, edges_.columns());
    std::ranges::fill(edges_[column], std::numeric_limits<float>::infinity());
    for (std::size_t edge = 0; edge < used; ++edge) {
      const std::size_t gap = used == gaps ? edge : edge * (gaps - 1) / (used - 1);
      edges_[column][edge] = values[gap] / 2 + values[gap + 1] / 2;
    }
  }
}

std::vector<Tree::Bound> Tree::path_to(std::uint32_t leaf) const {
  std::size_t node = 0;
  while (nodes_[node].feature != is_leaf || nodes_[node].next != leaf) ++node;
  std::vector<Bound> path;
  for (std::size_t parent = node; parent-- > 0;) {
    const Node& split = nodes_[parent];
    if (split.feature == is_leaf || (split.next != node && split.next + 1 != node)) continue;
    path.insert(path.begin(), {split.feature, split.threshold, split.next != node});
    node = parent;
  }
  return path;
}

bool Tree::sound(std::size_t features, std::size_t width) const {
  std::size_t leaf_count = 0;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    leaf_count += node.feature == is_leaf ? 1 : 0;
    if (node.feature == is_leaf
            ? node.next >= leaves_.rows()
            : node.feature >= features || node.next <= index || node.next >= nodes_.size() - 1) {
      return false;
    }
  }
  return leaf_count > 0 && leaf_count == leaves_.rows() && leaves_.columns() == width;
}

}  // namespace understudy::learner
