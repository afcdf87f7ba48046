#include "learner/forest/tree.hpp"

#include <algorithm>
#include <limits>

namespace understudy::learner {

Problem Problem::subset(const std::vector<std::uint32_t>& rows) const {
  Problem part{.targets = {targets.width, {}, Matrix(0, targets.numbers.columns())}};
  for (const std::uint32_t row : rows) {
    part.inputs.push_back(inputs[row]);
    part.weights.push_back(weights[row]);
    part.folds.push_back(folds[row]);
    if (targets.discrete()) {
      part.targets.classes.push_back(targets.classes[row]);
    } else {
      part.targets.numbers.append(targets.numbers[row]);
    }
  }
  return part;
}

std::vector<WeightedRow> Problem::weighted_rows() const {
  std::vector<WeightedRow> rows(size());
  for (std::uint32_t row = 0; row < size(); ++row) rows[row] = {row, weights[row]};
  return rows;
}

Bins::Bins(const std::vector<ValueView>& inputs)
    : edges_(inputs.front().size()), bins_(inputs.size() * columns()) {
  constexpr std::size_t edge_count = 255;
  const std::size_t stride = stride_for(inputs.size(), 2000);
  Matrix sampled(columns(), (inputs.size() + stride - 1) / stride + 2);
  for (std::size_t column = 0; column < columns(); ++column)
    std::ranges::fill(sampled[column], inputs[0][column]);
  // The extremes join the sample, so that a value seen once still gets a bin of its own.
  Values lowest(inputs[0].begin(), inputs[0].end());
  Values highest = lowest;
  for (std::size_t row = 0; row < inputs.size(); ++row) {
    for (std::size_t column = 0; column < columns(); ++column) {
      lowest[column] = std::min(lowest[column], inputs[row][column]);
      highest[column] = std::max(highest[column], inputs[row][column]);
    }
    for (std::size_t column = 0; row % stride == 0 && column < columns(); ++column) {
      sampled[column][row / stride + 2] = inputs[row][column];
    }
  }
  for (std::size_t column = 0; column < columns(); ++column) {
    const std::span<float> values = sampled[column];
    values[0] = lowest[column];
    values[1] = highest[column];
    std::ranges::sort(values);
    const auto gaps = static_cast<std::size_t>(std::ranges::unique(values).begin() - values.begin()) - 1;
    const std::size_t used = std::min(gaps, edge_count);
    edges_[column].assign(edge_count, std::numeric_limits<float>::infinity());
    for (std::size_t edge = 0; edge < used; ++edge) {
      const std::size_t gap = used == gaps ? edge : edge * (gaps - 1) / (used - 1);
      edges_[column][edge] = values[gap] / 2 + values[gap + 1] / 2;
    }
  }
  for (std::size_t row = 0; row < inputs.size(); ++row) {
    for (std::size_t column = 0; column < columns(); ++column) {
      const float* edges = edges_[column].data();
      const float value = inputs[row][column];
      std::size_t bin = 0;
      for (std::size_t step = 128; step > 0; step /= 2)
        bin += static_cast<std::size_t>(value > edges[bin + step - 1]) * step;
      bins_[row * columns() + column] = static_cast<std::uint8_t>(bin);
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
