#include "learner/score/logistic.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

#include "learner/portable.hpp"

namespace understudy::learner {

float logit(float chance) {
  const float held = std::clamp(chance, 0.002F, 0.998F);
  return portable::log(held / (1 - held));
}

float Logistic::chance(ValueView inputs) const {
  float score = weights_.back();
  for (std::size_t at = 0; at < inputs.size(); ++at) score += weights_[at] * inputs[at];
  return std::isnan(score) ? 0 : 1 / (1 + portable::exp(-score));
}

// Newton's method, in short steps because the first ones can overshoot, and pulled toward the prior.
[[gnu::cold]] void Logistic::fit(const Evidence& evidence) {
  const auto& [inputs, answers, row_weights, pull, straying] = evidence;
  const Values prior = weights_;
  const Eigen::Index size = std::ssize(prior);
  for (int round = 0; round < 40; ++round) {
    Eigen::VectorXd slope(size);
    Eigen::MatrixXd curvature = pull * Eigen::MatrixXd::Identity(size, size);
    for (Eigen::Index i = 0; i < size; ++i) slope[i] = pull * (prior[i] - weights_[i]);
    for (std::size_t row = 0; row < answers.size(); ++row) {
      const double predicted = chance(inputs[row]);
      const double meant = straying > 0 ? predicted / (predicted + (1 - predicted) * straying) : 1;
      const double weight = row_weights.empty() ? 1 : row_weights[row];
      const double bend = weight * std::max(predicted * (1 - predicted), 1e-4);
      const auto input = [&, own = inputs[row]](Eigen::Index i) { return i + 1 < size ? own[i] : 1.0; };
      for (Eigen::Index i = 0; i < size; ++i) {
        slope[i] += weight * ((answers[row] ? meant : 0) - predicted) * input(i);
        for (Eigen::Index j = 0; j <= i; ++j) curvature(i, j) += bend * input(i) * input(j);
      }
    }
    const Eigen::VectorXd step = curvature.llt().solve(slope);
    const double longest = step.cwiseAbs().maxCoeff();
    for (Eigen::Index i = 0; i < size; ++i)
      weights_[i] += static_cast<float>(step[i] / std::max(1.0, 2 * longest));
    if (longest < 1e-3) break;
  }
}

}  // namespace understudy::learner
