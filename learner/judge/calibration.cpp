#include "learner/judge/calibration.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

#include "learner/portable.hpp"

namespace understudy::learner {

float logit(float chance) {
  const float held = std::clamp(chance, 0.002F, 0.998F);
  return portable::log(held / (1 - held));
}

float Calibration::chance(ValueView signs) const {
  float score = weights_.back();
  for (std::size_t sign = 0; sign < signs.size(); ++sign) score += weights_[sign] * signs[sign];
  return std::isnan(score) ? 0 : 1 / (1 + portable::exp(-score));
}

// Newton's method, in short steps because the first ones can overshoot, and pulled toward the prior.
[[gnu::cold]] void Calibration::fit(const Matrix& signs, const std::vector<bool>& agreed) {
  constexpr double pull = 5;
  const Values prior = weights_;
  const Eigen::Index size = std::ssize(prior);
  for (int round = 0; round < 40; ++round) {
    Eigen::VectorXd slope(size);
    Eigen::MatrixXd curvature = pull * Eigen::MatrixXd::Identity(size, size);
    for (Eigen::Index i = 0; i < size; ++i) slope[i] = pull * (prior[i] - weights_[i]);
    for (std::size_t row = 0; row < agreed.size(); ++row) {
      const double predicted = chance(signs[row]);
      const auto sign = [&](Eigen::Index i) { return i + 1 < size ? signs[row][i] : 1.0; };
      for (Eigen::Index i = 0; i < size; ++i) {
        slope[i] += ((agreed[row] ? 1 : 0) - predicted) * sign(i);
        for (Eigen::Index j = 0; j < size; ++j)
          curvature(i, j) += std::max(predicted * (1 - predicted), 1e-3) * sign(i) * sign(j);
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
