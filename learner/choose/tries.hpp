#pragma once

#include "learner/index/neighbours.hpp"

namespace understudy::learner {

/// Counts the changes of choice that have not led to a new situation. A clone that has made more of them than
/// its teacher did is stuck, so what its model is sure of must be wrong.
class Tries {
 public:
  /// The count is halved in each new situation, so that going to and fro does not clear it.
  float at(const Metric::Point& situation) {
    if (distance(situation, situation_) > close_situation) {
      situation_ = situation;
      count_ /= 2;
    }
    return count_;
  }
  void add() { ++count_; }

 private:
  Metric::Point situation_{};
  float count_ = 0;
};

}  // namespace understudy::learner
