#pragma once

#include <functional>
#include <optional>

#include "learner/score/network.hpp"
#include "learner/score/packed_trees.hpp"

namespace understudy::learner {

/// Predicts each class's chance, or numbers. Boosted trees find sharp rules, a small network smooth ones, and
/// for numbers a line needs the least evidence. Their answers are mixed as did best on held-out episodes.
class Model {
 public:
  struct Scratch {
    Values inputs, answer;
    Rows keys;
  };

  /// A few quick trees, for comparing one problem with another.
  static Model sketch(const Problem& problem, std::uint64_t seed);

  bool empty() const { return prior_.empty(); }
  /// Features past those that it learned from are not read.
  ValueView predict(ValueView features, Scratch& scratch) const;
  bool sound(std::size_t features, std::size_t width) const;

  friend void fields(auto& io, Model& m) {
    io(m.prior_, m.start_, m.trees_, m.network_, m.columns_, m.trees_share_, m.network_share_, m.line_,
       m.line_share_, m.centres_, m.spread_, m.bagged_);
  }

 private:
  friend class CrossValidation;
  friend struct Learned;

  void add_trees(ValueView features, float share, Rows& keys, std::span<float> scores) const;
  void add_network(ValueView features, float share, Values& inputs, std::span<float> scores) const;
  void add_line(ValueView features, float share, std::span<float> scores) const;

  Values prior_;
  std::optional<std::uint32_t> start_;  ///< The first of the features that are logits to correct.
  PackedTrees trees_;
  RoundedNetwork network_;
  Matrix line_;
  Rows columns_;  ///< The features that the network and the line read.
  float trees_share_ = 1;
  float network_share_ = 0;
  float line_share_ = 0;
  Values centres_;  ///< Of numbers; empty for classes.
  float spread_ = 1;
  bool bagged_ = false;  ///< The trees give chances, and not logits.
};

/// A model of all the rows, with those that it was tuned by, which each saw all but one fold.
struct Learned {
  Model whole;
  std::array<std::optional<Model>, fold_count> trials;
  std::optional<double> loss;  ///< The trials' mean on the rows that they did not see.
  double starting_loss = 0;    ///< The same, before they learned anything.

  /// By bagged trees alone or a line alone, with a trial for each fold that this has one for.
  Learned by_bagging(const Problem& problem, std::uint64_t seed) const;
  Learned by_line(const Problem& problem) const;
  /// One that has not seen the fold, if that is among those that were tried.
  const Model& without(int fold) const { return trials[fold] ? *trials[fold] : whole; }
  /// With the same folds, by a method that fills a model in from some rows.
  Learned by(const Problem& problem, const std::function<void(const Rows&, Model&)>& method) const;
};

/// Tries at least the first `folds` folds, and more while that has shown little. Unless the trials' loss
/// falls below the `needed` share of what it started at, there is no whole model.
Learned learn_model(const Problem& problem, int folds, std::uint64_t seed, std::optional<double> needed = {});

}  // namespace understudy::learner
