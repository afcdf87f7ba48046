#pragma once

#include "learner/score/tree.hpp"

namespace understudy::learner {

/// How much the trees must hold back. Samples from one stretch of play are nearly copies of each other, so
/// there can be far less evidence than their count suggests.
struct Regularisation {
  float l2 = 1;  ///< In rows.
  std::size_t min_leaf = 4;
  int standing_power = 1;
  Rows features;  ///< If any are named, in order, only those are tried.
};

/// Gradient boosting, with one tree for all the outputs. Trees come a few at a time, each stage on a sample
/// of the rows that are still most wrong.
class Booster {
 public:
  static constexpr std::size_t trees_a_stage = 4;

  /// It learns from `taught`, and keeps scores for every row. The problem and bins must outlive it.
  Booster(const Problem& problem, const Bins& bins, Rows taught, std::uint64_t seed,
          Regularisation regularisation = {});

  /// False if the trees found nothing more to split on. A cautious stage refuses splits that chance would
  /// explain.
  bool add_stage(std::size_t rows, bool cautious = false);
  /// Whether some class is still poorly told on the taught rows.
  bool neglects_a_class();
  /// The weighted sum over some rows.
  double loss(const Rows& rows);

  /// The scores before any tree.
  const Values& prior() const { return prior_; }
  const std::vector<Tree>& trees() const { return trees_; }
  /// Of each feature, in shares of 1; equal shares if none matters.
  Values importance() const;

 private:
  std::vector<WeightedRow> draw_sample(std::size_t limit);
  Tree grow_tree(const std::vector<WeightedRow>& sample, bool cautious);
  Values feature_chances() const;

  const Problem& problem_;
  const Bins& bins_;
  Rows taught_;
  Regularisation regularisation_;
  Random random_;
  float mean_weight_ = 0;
  Values prior_;
  Matrix scores_, slopes_, curvatures_;
  std::vector<double> gains_;  ///< Of each column of the bins.
  std::vector<Tree> trees_;
};

/// How much each feature matters to the targets, by a few quick trees.
Values importance_of(const Problem& problem, std::uint64_t seed, std::size_t stages = 1);

/// Centres numeric targets and gives them a spread of 1. Returns the centres, then the former spread.
std::pair<Values, float> standardise(Targets& targets);

}  // namespace understudy::learner
