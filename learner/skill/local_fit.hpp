#pragma once

#include "learner/forest/forest.hpp"
#include "learner/skill/neighbours.hpp"

namespace understudy::learner {

/// A plane through the nearest lessons. A clone that drifts off the teacher's path needs to be steered back,
/// and with few features a plane slopes the right way there, where trees answer at random.
class LocalFit {
 public:
  static constexpr std::size_t most_features = 24;

  static bool suits(const Problem& problem) {
    return problem.size() >= 100 && problem.inputs[0].size() <= most_features;
  }
  static LocalFit learn(const Problem& problem, const Growth& growth);
  /// Builds the kd-tree, which files do not hold.
  void index();

  bool empty() const { return inputs_.rows() == 0; }
  /// Sets `value`, and returns each neighbour's own value carried along the plane to this situation.
  EntityRows predict(ValueView features, Forest::Scratch& scratch, std::span<float> value) const;
  bool sound(std::size_t features, std::size_t size) const;

  friend void fields(auto& io, LocalFit& f) { io(f.scales_, f.metric_, f.inputs_, f.targets_); }

 private:
  Values scales_;
  Metric metric_;
  Matrix inputs_, targets_;
  Neighbours neighbours_;
};

}  // namespace understudy::learner
