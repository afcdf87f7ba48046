#pragma once

#include <optional>

#include "learner/forest/forest.hpp"

namespace understudy::learner {

/// A problem made ready for growing trees, with or without a linear fit.
class Forest::Nursery {
 public:
  static constexpr std::size_t trial_trees = 6;
  static constexpr std::size_t trial_rows = 4000;
  static constexpr std::size_t few_features = 12;

  Nursery(const Problem& problem, const Growth& growth, Linear linear = {});

  /// Prepares to try every feature alike.
  Nursery& consider_all(Bins::Grain grain);
  /// Prepares to try the features that mattered, each as often as it did.
  void consider(const Values& importance);

  Forest grow(const Rows& rows, std::size_t trees, std::size_t rows_a_tree, TreeShape shape);
  Forest grow_trial(const Rows& rows, std::size_t min_leaf = 3);
  /// Of each feature to the forest grown last, in shares of 1.
  Values importance() const;

  /// The rows outside the commonest class, if they are few and the features many; otherwise 0. Full trees
  /// would explain each of them by some coincidence, so while this is set, trees are shallow and have large
  /// leaves.
  std::size_t rare_rows = 0;

 private:
  TreeShape cautious(TreeShape shape, Random& random) const;

  const Problem& problem_;
  const Growth& growth_;
  std::vector<ValueView> inputs_;
  Matrix extended_;
  Targets targets_;
  Forest seedling_;
  std::optional<Bins> bins_;
  Values chances_;
  std::vector<double> gains_;
};

}  // namespace understudy::learner
