#pragma once

#include <vector>

#include "learner/score/matrix.hpp"

namespace understudy::learner {

float logit(float chance);

/// A logistic regression: the chance of a yes, given a few numbers.
class Logistic {
 public:
  struct Evidence {
    Matrix inputs;
    std::vector<bool> answers;
    Values weights;       ///< Of the rows. Empty if they are equal.
    double pull = 5;      ///< Toward the prior.
    double straying = 0;  ///< The chance of a yes for no reason, which then does not bend the line.
  };

  /// `prior` holds until there is evidence: a weight for each input, then the constant.
  explicit Logistic(Values prior = {}) : weights_(std::move(prior)) {}

  void fit(const Evidence& evidence);
  float chance(ValueView inputs) const;
  ValueView weights() const { return weights_; }
  bool sound(std::size_t inputs) const { return weights_.size() == inputs + 1; }

  friend void fields(auto& io, Logistic& l) { io(l.weights_); }

 private:
  Values weights_;
};

}  // namespace understudy::learner
