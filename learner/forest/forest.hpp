#pragma once

#include "learner/forest/linear.hpp"
#include "learner/forest/network.hpp"
#include "learner/forest/packed_trees.hpp"
#include "learner/forest/sampling.hpp"

namespace understudy::learner {

struct Growth {
  std::uint64_t seed = 1;
  unsigned threads = 0;
  bool learned_metric = true;
  ///< Try the features that matter more often than the rest.
  std::vector<std::vector<std::uint32_t>>
      zoom_levels;            ///< The features of each level that the schema declares.
  bool with_network = false;  ///< A network may vote beside the trees.
};

/// Trees that vote. A few small trial trees first decide which features matter and whether a linear fit
/// helps.
class Forest {
 public:
  static constexpr std::size_t most_trees = PackedTrees::most;

  struct Scratch {
    Values input;
    Values votes;  ///< After `vote`, one row of `width()` for each tree.
    Values mean;
    Values smooth;  ///< The network's answer.
  };

  static Forest grow(const Problem& problem, const Growth& growth);
  /// A few quick trees, for comparing one problem with another.
  static Forest sketch(const Problem& problem, const Growth& growth);
  /// How much each feature matters to the targets, in shares of 1; equal shares if none does.
  static Values importance_of(const Problem& problem, std::uint64_t seed);

  bool empty() const { return trees_.size() == 0; }
  std::size_t width() const { return trees_.width(); }
  /// The trees' mean: each class's share, or the numbers.
  ValueView predict(ValueView features, Scratch& scratch) const;
  /// Each tree's own answer.
  EntityRows vote(ValueView features, Scratch& scratch) const;
  double squared_error(const Problem& problem, std::size_t row, Scratch& scratch) const;
  bool sound(std::size_t features, std::size_t width) const;

  friend void fields(auto& io, Forest& f) {
    io(f.linear_, f.on_line_, f.trees_, f.network_, f.network_share_, f.classes_);
  }

 private:
  class Nursery;
  class Recipe;

  static Forest grow_trees(const Problem& problem, const Growth& growth);
  void add_network(const Problem& problem, const Growth& growth);
  /// Moves each row of answers toward the network's.
  void blend_network(ValueView features, std::span<float> answers, Scratch& scratch) const;
  /// The features, followed by the linear fit's outputs.
  ValueView extended(ValueView features, Scratch& scratch) const;

  Linear linear_;         ///< Its outputs follow the features as further inputs.
  bool on_line_ = false;  ///< The trees predict what the linear fit leaves over.
  PackedTrees trees_;
  Network network_;
  float network_share_ = 0;  ///< Of the vote.
  bool classes_ = false;
};

}  // namespace understudy::learner
