#include "learner/index/local_fit.hpp"

#include <Eigen/Cholesky>

namespace understudy::learner {
namespace {

/// As a share of the neighbours' spread. It flattens the plane in directions of which they say nothing.
constexpr float ridge = 0.01F;

using Vector = Eigen::Matrix<float, Metric::dimensions, 1>;
using Square = Eigen::Matrix<float, Metric::dimensions, Metric::dimensions>;

}  // namespace

LocalFit::LocalFit(Metric metric, const Problem& problem)
    : metric_(std::move(metric)),
      points_(metric_.project_all(problem.inputs)),
      targets_(problem.targets.numbers) {
  index();
}

float LocalFit::predict(ValueView features, std::span<float> value) const {
  const Neighbours::Found found = neighbours_.near(features, Neighbours::most);
  std::array<float, Neighbours::most> weights{};
  std::array<Vector, Neighbours::most> offsets;
  float total = 0;
  for (std::size_t at = 0; at < found.count; ++at) total += weights[at] = 1 / (found.distances[at] + 0.02F);
  Vector centre = Vector::Zero();
  for (std::size_t at = 0; at < found.count; ++at) {
    offsets[at] = Vector(points_[found.points[at]].data());
    centre += (weights[at] /= total) * offsets[at];
  }
  Square spread = Square::Zero();
  for (std::size_t at = 0; at < found.count; ++at) {
    offsets[at] -= centre;
    spread.noalias() += weights[at] * offsets[at] * offsets[at].transpose();
  }
  spread.diagonal().array() += ridge * spread.trace() + 1e-9F;
  const Eigen::LLT<Square> factors(spread);

  const Vector here = Vector(metric_.project(features).data()) - centre;
  float misses = 0;
  for (std::size_t part = 0; part < value.size(); ++part) {
    const auto target = [&](std::size_t at) { return targets_[found.points[at]][part]; };
    float mean = 0;
    for (std::size_t at = 0; at < found.count; ++at) mean += weights[at] * target(at);
    Vector rise = Vector::Zero();
    for (std::size_t at = 0; at < found.count; ++at) rise += weights[at] * (target(at) - mean) * offsets[at];
    const Vector slope = factors.solve(rise);
    value[part] = mean + slope.dot(here);
    for (std::size_t at = 0; at < found.count; ++at) {
      const float miss = target(at) - mean - slope.dot(offsets[at]);
      misses += weights[at] * miss * miss;
    }
  }
  return found.count > 0 ? std::sqrt(misses) : absent;
}

bool LocalFit::sound(std::size_t features, std::size_t size) const {
  return empty() || (metric_.sound(features) && points_.columns() == Metric::dimensions &&
                     targets_.columns() == size && targets_.rows() == points_.rows());
}

}  // namespace understudy::learner
