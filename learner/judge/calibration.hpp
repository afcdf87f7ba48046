#pragma once

#include <vector>

#include "learner/score/matrix.hpp"

namespace understudy::learner {

float logit(float chance);

/// Turns signs of confidence into the chance of agreeing with the teacher: a logistic regression.
class Calibration {
 public:
  /// `prior` holds until there is held-out evidence: a weight for each sign, then the constant.
  explicit Calibration(Values prior = {}) : weights_(std::move(prior)) {}

  void fit(const Matrix& signs, const std::vector<bool>& agreed);
  float chance(ValueView signs) const;
  bool sound(std::size_t signs) const { return weights_.size() == signs + 1; }

  friend void fields(auto& io, Calibration& c) { io(c.weights_); }

 private:
  Values weights_;
};

}  // namespace understudy::learner
