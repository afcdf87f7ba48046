#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/random.hpp"
#include "learner/score/matrix.hpp"

namespace understudy::learner {

inline constexpr int fold_count = 5;

/// What is to be predicted for each row: a class, or a row of numbers.
struct Targets {
  std::size_t width = 1;  ///< Classes, or numbers in a row.
  Rows classes;
  Matrix numbers;

  bool discrete() const { return numbers.columns() == 0; }
  double squared_error(ValueView predicted, std::size_t row) const;
  /// Of scores for a row: the cross-entropy of logits, or the distance of numbers. It fills in the way down
  /// the training loss, and that loss's curvature.
  float loss(ValueView scores, std::size_t row, std::span<float> slope, std::span<float> curvature) const;
};

struct WeightedRow {
  std::uint32_t row = 0;
  float weight = 1;
};

/// Rows of features with their targets, in the order in which they happened.
struct Problem {
  std::vector<ValueView> inputs;
  Targets targets;
  Values weights;
  std::vector<std::uint8_t> folds;  ///< Rows of one episode share a fold.
  Rows sources;                     ///< The example that each row is about.
  Rows ignored;                     ///< Features that must not be used, in order. Never all of them.
  /// The gain of a split on a feature from `foremost` on is scaled by `standing`.
  std::uint32_t foremost = 0;
  float standing = 1;
  /// The last inputs, one for each class, are logits that a model only has to correct.
  bool starts_from_inputs = false;
  std::shared_ptr<Matrix> owned;  ///< Holds the inputs, if nothing else does.

  std::size_t size() const { return inputs.size(); }
  std::size_t features() const { return inputs[0].size(); }
  /// Adds a row, all but its target.
  void add(ValueView input, float weight, std::uint8_t fold, std::uint32_t source);
  void own(Matrix rows);
  /// Adds what a model of a row starts from, if anything.
  void add_start(std::size_t row, std::span<float> scores) const {
    if (starts_from_inputs) add_to(scores, inputs[row].last(scores.size()));
  }
  Problem subset(const Rows& rows) const;
  std::vector<WeightedRow> weighted_rows() const;
  /// The chance that a new row has a value between those that were taught, by the share that were seen only
  /// once. It is 0 on a grid, where a clone never stands anywhere but on its teacher's squares.
  double novelty_of(std::uint32_t feature) const;
  /// The features that are not ignored.
  Rows usable() const;
  Rows rows_where(const auto& fold_is_wanted) const {
    return indices_where(size(), [&](std::size_t row) { return fold_is_wanted(folds[row]); });
  }
  Rows all_rows() const { return indices_below(size()); }
};

/// About seven tenths of the rows. Neighbouring samples are nearly copies, so they are left out in stretches.
Rows bag_of(std::size_t count, Random& random);
/// About `limit` of the rows, given each one's stratum. Common strata are thinned and weighted up, so that
/// rare ones are kept whole.
std::vector<WeightedRow> stratified(const Rows& strata, std::size_t limit, Random& random);
/// The same, with classes as the strata.
Problem thinned(const Problem& problem, std::size_t limit, Random& random);

}  // namespace understudy::learner
