
#include <Eigen/Cholesky>

#include "learner/score/estimators.hpp"

namespace understudy::learner {

Matrix ridge_regression(const Problem& problem, const Rows& rows, const Rows& columns) {
  const Eigen::Index size = std::ssize(columns);
  const auto width = static_cast<Eigen::Index>(problem.targets.width);
  // The features, then the numbers.
  Eigen::VectorXd both(size + width);
  Eigen::VectorXd mean = Eigen::VectorXd::Zero(both.size());
  Eigen::MatrixXd moments = Eigen::MatrixXd::Zero(both.size(), both.size());
  double total = 0;
  double count = 0;
  for (std::size_t at = 0; at < rows.size(); at += stride_for(rows.size(), 12'000), ++count) {
    const std::uint32_t row = rows[at];
    for (Eigen::Index part = 0; part < both.size(); ++part)
      both[part] =
          part < size ? problem.inputs[row][columns[part]] : problem.targets.numbers[row][part - size];
    // Welford's update, which loses no precision to a feature that is far from zero.
    const double weight = problem.weights[row];
    const double share = weight / (total += weight);
    both -= mean;
    mean += share * both;
    for (Eigen::Index part = 0; part < size; ++part)
      moments.col(part) += weight * (1 - share) * both[part] * both;
  }
  Eigen::MatrixXd gram = moments.topLeftCorner(size, size);
  gram.diagonal() = gram.diagonal().array() * (1 + static_cast<double>(size) / count) + 1e-20;
  const Eigen::LLT<Eigen::MatrixXd> factors(gram);
  Matrix weights(width, size + 1);
  for (Eigen::Index part = 0; part < width; ++part) {
    const Eigen::VectorXd slopes = factors.solve(Eigen::VectorXd(moments.row(size + part).head(size)));
    Eigen::VectorXf::Map(weights[part].data(), size) = slopes.cast<float>();
    weights[part].back() = static_cast<float>(mean[size + part] - slopes.dot(mean.head(size)));
  }
  return weights;
}

}  // namespace understudy::learner
