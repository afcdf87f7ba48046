#include <Eigen/Cholesky>

#include "learner/score/estimators.hpp"
#include "learner/score/logistic.hpp"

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

Matrix rare_act_line(const Problem& problem, const Rows& rows) {
  const std::size_t size = problem.foremost;
  Logistic::Evidence evidence{.inputs = Matrix(0, size), .pull = 0.5};
  double acts = 0.5;
  double total = 1;
  for (const std::uint32_t row : rows) {
    evidence.inputs.append(problem.inputs[row].first(size));
    evidence.answers.push_back(problem.targets.classes[row] == 1);
    evidence.weights.push_back(problem.weights[row]);
    acts += evidence.answers.back() ? problem.weights[row] : 0;
    total += problem.weights[row];
  }
  // Up to half of the acts may be wild ones.
  evidence.straying = acts / total / 2;

  const Values centres = median_of(evidence.inputs, indices_below(rows.size()));
  Values scales = spreads_of(evidence.inputs);
  for (float& scale : scales) scale = scale > 0 ? 1 / scale : 0;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    for (std::size_t part = 0; part < size; ++part)
      evidence.inputs[at][part] = (evidence.inputs[at][part] - centres[part]) * scales[part];
  }
  Values prior(size + 1);
  prior.back() = logit(static_cast<float>(acts / total));
  Logistic logistic(prior);
  logistic.fit(evidence);

  Matrix logits(2, size + 1);
  const std::span line = logits[1];
  std::ranges::copy(logistic.weights(), line.begin());
  for (std::size_t part = 0; part < size; ++part) {
    line[part] *= scales[part];
    line.back() -= line[part] * centres[part];
  }
  return logits;
}

}  // namespace understudy::learner
