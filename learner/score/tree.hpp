#pragma once

#include "learner/score/problem.hpp"

namespace understudy::learner {

/// Some of the features, rounded to quantiles, which is what makes growing quick.
class Bins {
 public:
  enum class Grain : std::uint16_t { coarse = 32, fine = 256 };

  Bins(const std::vector<ValueView>& inputs, Grain grain, std::vector<std::uint32_t> features);
  explicit Bins(const Problem& problem, Grain grain = Grain::fine)
      : Bins(problem.inputs, grain, problem.usable()) {}

  std::size_t columns() const { return features_.size(); }
  std::uint32_t feature(std::size_t column) const { return features_[column]; }
  const std::uint8_t* operator[](std::size_t row) const { return &bins_[row * columns()]; }
  /// A value midway between two bins of a column.
  float between(std::size_t column, int low, int high) const {
    return edges_[column][low] / 2 + edges_[column][high - 1] / 2;
  }

 private:
  void place_edges(const std::vector<ValueView>& inputs);

  std::vector<std::uint32_t> features_;
  Matrix edges_;
  std::vector<std::uint8_t> bins_;
};

struct TreeShape {
  int max_depth = 40;
  std::size_t min_leaf = 1;
  Values feature_chances;             ///< For each column, of being tried at a split. Empty means always.
  std::vector<std::uint32_t> forced;  ///< Columns to split on before all others, in order, while they vary.
  std::uint32_t foremost = 0;         ///< With `standing`, as in a Problem.
  float standing = 1;
  bool significant_only = false;  ///< Refuse splits that chance would explain.
};

/// Splits situations on what changes the target most.
class Tree {
 public:
  /// Adds the error that each column removed to `importance`, if that is given.
  static Tree grow(const Bins& bins, const Targets& targets, std::vector<WeightedRow> rows,
                   const TreeShape& shape, Random& random, std::span<double> importance = {});

  std::uint32_t leaf(ValueView features) const {
    const Node* node = nodes_.data();
    while (node->feature != is_leaf)
      node = &nodes_[node->next + (features[node->feature] > node->threshold ? 1 : 0)];
    return node->next;
  }
  /// Each leaf's class shares or mean target, unless its grower has put something else there.
  const Matrix& leaves() const { return leaves_; }
  Matrix& leaves() { return leaves_; }

  struct Bound {
    std::uint32_t feature = 0;
    float threshold = 0;
    bool above = false;
  };
  /// The splits on the way to a leaf, from the root down.
  std::vector<Bound> path_to(std::uint32_t leaf) const;
  bool sound(std::size_t features, std::size_t width) const;

  friend void fields(auto& io, Tree& t) { io(t.nodes_, t.leaves_); }

 private:
  class Grower;
  friend class PackedTrees;
  static constexpr std::uint32_t is_leaf = ~0U;

  struct Node {
    std::uint32_t feature = is_leaf;
    float threshold = 0;
    std::uint32_t next = 0;  ///< The first of its two children, or its row in `leaves_`.

    friend void fields(auto& io, Node& n) { io(n.feature, n.threshold, n.next); }
  };

  std::vector<Node> nodes_;
  Matrix leaves_;
};

}  // namespace understudy::learner
