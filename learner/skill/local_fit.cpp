#include "learner/skill/local_fit.hpp"

#include <Eigen/Cholesky>

namespace understudy::learner {
namespace {

constexpr std::size_t most_lessons = 200'000;
/// As a share of the neighbours' spread. It flattens the plane across the teacher's path, where they say
/// little.
constexpr float ridge = 0.01F;

// Bounded sizes keep these off the heap.
constexpr int most = LocalFit::most_features;
using Vector = Eigen::Matrix<float, Eigen::Dynamic, 1, 0, most, 1>;
using Square = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, 0, most, most>;

Eigen::Map<const Eigen::VectorXf> mapped(ValueView values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

}  // namespace

LocalFit LocalFit::learn(const Problem& problem, const Growth& growth) {
  const std::size_t features = problem.inputs[0].size();
  LocalFit fit;
  fit.inputs_ = Matrix(0, features);
  fit.targets_ = Matrix(0, problem.targets.width);
  for (std::size_t row = 0; row < problem.size(); row += stride_for(problem.size(), most_lessons)) {
    fit.inputs_.append(problem.inputs[row]);
    fit.targets_.append(problem.targets.numbers[row]);
  }
  Values spreads = spreads_of(fit.inputs_);
  for (const std::uint32_t feature : problem.ignored) spreads[feature] = 0;
  Values importance = growth.learned_metric ? Forest::importance_of(problem, growth.seed) : Values(features);
  for (std::size_t feature = 0; feature < features; ++feature) {
    importance[feature] += 1 / static_cast<float>(features);
    fit.scales_.push_back(spreads[feature] > 0 ? 1 / spreads[feature] : 0);
  }
  fit.metric_ = Metric::of(importance, spreads);
  fit.index();
  return fit;
}

void LocalFit::index() {
  std::vector<ValueView> points(inputs_.rows());
  for (std::size_t row = 0; row < points.size(); ++row) points[row] = inputs_[row];
  neighbours_ = Neighbours(metric_, points);
}

EntityRows LocalFit::predict(ValueView features, Forest::Scratch& scratch, std::span<float> value) const {
  const Neighbours::Found found = neighbours_.near(features, Neighbours::most);
  const auto offset_of = [&](std::size_t at) -> Vector {
    return (mapped(inputs_[found.points[at]]) - mapped(features)).cwiseProduct(mapped(scales_));
  };
  std::array<float, Neighbours::most> weights{};
  float total = 0;
  for (std::size_t at = 0; at < found.count; ++at) total += weights[at] = 1 / (found.distances[at] + 0.02F);
  const auto size = static_cast<Eigen::Index>(features.size());
  Vector centre = Vector::Zero(size);
  for (std::size_t at = 0; at < found.count; ++at) centre += (weights[at] /= total) * offset_of(at);
  Square spread = Square::Zero(size, size);
  for (std::size_t at = 0; at < found.count; ++at) {
    const Vector from_centre = offset_of(at) - centre;
    for (Eigen::Index column = 0; column < size; ++column)
      spread.col(column) += weights[at] * from_centre[column] * from_centre;
  }
  spread.diagonal().array() += ridge * spread.trace() * std::min(1.0F, 3 / static_cast<float>(size)) + 1e-9F;
  const Eigen::LLT<Square> factors(spread);

  scratch.votes.resize(found.count * value.size());
  for (std::size_t part = 0; part < value.size(); ++part) {
    const auto target = [&](std::size_t at) { return targets_[found.points[at]][part]; };
    float mean = 0;
    for (std::size_t at = 0; at < found.count; ++at) mean += weights[at] * target(at);
    Vector rise = Vector::Zero(size);
    for (std::size_t at = 0; at < found.count; ++at)
      rise += weights[at] * (target(at) - mean) * (offset_of(at) - centre);
    const Vector slope = factors.solve(rise);
    value[part] = mean - slope.dot(centre);
    for (std::size_t at = 0; at < found.count; ++at)
      scratch.votes[at * value.size() + part] = target(at) - slope.dot(offset_of(at));
  }
  return {scratch.votes, value.size()};
}

bool LocalFit::sound(std::size_t features, std::size_t size) const {
  return empty() ||
         (features <= most_features && scales_.size() == features && inputs_.columns() == features &&
          metric_.sound(features) && targets_.columns() == size && targets_.rows() == inputs_.rows());
}

}  // namespace understudy::learner
