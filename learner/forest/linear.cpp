#include "learner/forest/linear.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

namespace understudy::learner {

Linear Linear::fit(const Problem& problem) {
  using Eigen::Index;
  const std::size_t stride = stride_for(problem.size(), 12'000);
  const auto rows = static_cast<Index>((problem.size() + stride - 1) / stride);
  const auto columns = static_cast<Index>(problem.inputs[0].size());
  const Targets& targets = problem.targets;
  // Two classes need only one line between them.
  const auto outputs = static_cast<Index>(targets.discrete() && targets.width == 2 ? 1 : targets.width);

  Eigen::MatrixXd x(rows, columns);
  Eigen::MatrixXd y(rows, outputs);
  Eigen::VectorXd weights(rows);
  for (Index at = 0; at < rows; ++at) {
    const std::size_t row = at * stride;
    weights[at] = problem.weights[row];
    x.row(at) = Eigen::Map<const Eigen::RowVectorXf>(problem.inputs[row].data(), columns).cast<double>();
    for (Index output = 0; output < outputs; ++output) {
      y(at, output) = targets.discrete() ? static_cast<float>(targets.classes[row] == output)
                                         : targets.numbers[row][output];
    }
  }
  weights /= weights.sum();
  for (const std::uint32_t feature : problem.ignored) x.col(feature).setZero();

  Linear linear;
  for (Index column = 0; column < columns; ++column) {
    linear.lowest_.push_back(static_cast<float>(x.col(column).minCoeff()));
    linear.highest_.push_back(static_cast<float>(x.col(column).maxCoeff()));
    linear.centre_.push_back(static_cast<float>(x.col(column).dot(weights)));
    x.col(column) = (x.col(column).array() - linear.centre_.back()) * weights.array().sqrt();
  }
  Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(columns, columns);
  gram.selfadjointView<Eigen::Lower>().rankUpdate(x.transpose());
  const double ridge = 0.3 * static_cast<double>(columns) / static_cast<double>(rows);
  for (Index column = 0; column < columns; ++column) {
    const bool constant = linear.lowest_[column] == linear.highest_[column];
    gram(column, column) = constant ? 1 : gram(column, column) * (1 + ridge);
  }
  const Eigen::LLT<Eigen::MatrixXd> factors(gram);

  linear.weights_ = Matrix(outputs, columns + 1);
  for (Index output = 0; output < outputs; ++output) {
    const double mean = y.col(output).dot(weights);
    const Eigen::VectorXd centred = (y.col(output).array() - mean) * weights.array().sqrt();
    const Eigen::VectorXd slopes = factors.solve(Eigen::VectorXd(x.transpose() * centred));
    std::ranges::transform(slopes, linear.weights_[output].begin(),
                           [](double slope) { return static_cast<float>(slope); });
    linear.weights_[output].back() = static_cast<float>(mean);
  }
  return linear;
}

float Linear::predict(ValueView features, std::size_t output) const {
  const ValueView weights = weights_[output];
  float sum = weights.back();
  for (std::size_t column = 0; column < centre_.size(); ++column) {
    sum += weights[column] *
           (std::min(std::max(features[column], lowest_[column]), highest_[column]) - centre_[column]);
  }
  return sum;
}

bool Linear::sound(std::size_t features) const {
  return outputs() == 0 || (weights_.columns() == features + 1 && lowest_.size() == features &&
                            highest_.size() == features && centre_.size() == features);
}

std::vector<double> solve(const std::vector<double>& matrix, const std::vector<double>& vector) {
  const auto size = static_cast<Eigen::Index>(vector.size());
  const Eigen::LLT<Eigen::MatrixXd> factors(
      Eigen::MatrixXd(Eigen::Map<const Eigen::MatrixXd>(matrix.data(), size, size)));
  const Eigen::VectorXd solution =
      factors.solve(Eigen::VectorXd(Eigen::Map<const Eigen::VectorXd>(vector.data(), size)));
  return {solution.begin(), solution.end()};
}

}  // namespace understudy::learner
