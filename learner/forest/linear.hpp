#pragma once

#include "learner/forest/tree.hpp"

namespace understudy::learner {

/// A ridge regression. It follows slopes and slanted boundaries, which trees can only make out of steps.
class Linear {
 public:
  static Linear fit(const Problem& problem);

  std::size_t outputs() const { return weights_.rows(); }
  /// Inputs are held to the range that was seen, so the line is never followed far beyond the evidence.
  float predict(ValueView features, std::size_t output) const;
  bool sound(std::size_t features) const;

  friend void fields(auto& io, Linear& l) { io(l.lowest_, l.highest_, l.centre_, l.weights_); }

 private:
  Values lowest_, highest_, centre_;
  Matrix weights_;  ///< A row for each output, with the constant last.
};

/// Solves `matrix * x = vector` for a symmetric, positive definite matrix.
std::vector<double> solve(const std::vector<double>& matrix, const std::vector<double>& vector);

}  // namespace understudy::learner
