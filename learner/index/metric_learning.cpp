
#include <numeric>

#include "learner/index/neighbours.hpp"
#include "learner/portable.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t queries = 1500;
constexpr std::size_t rivals = 48;
/// The weights sum to this, which sets how softly the nearest is told from the next.
constexpr float total_weight = 25;

/// A query's near rows: their squared gaps in each feature, and how far their targets are from its own.
struct Neighbourhood {
  Matrix gaps;
  Values misses;
};

float weighed(ValueView gaps, const Values& weights) {
  return std::inner_product(gaps.begin(), gaps.end(), weights.begin(), 0.0F);
}

Neighbourhood around(std::size_t query, const Problem& problem, const Matrix& points, const Values& weights) {
  Values gaps(weights.size());
  const auto gaps_to = [&](std::size_t row) -> ValueView {
    std::ranges::transform(points[query], points[row], gaps.begin(),
                           [](float a, float b) { return (a - b) * (a - b); });
    return gaps;
  };
  std::vector<std::pair<float, std::size_t>> others;
  for (std::size_t row = 0; row < problem.size(); ++row) {
    if (problem.folds[row] != problem.folds[query]) others.emplace_back(weighed(gaps_to(row), weights), row);
  }
  const auto nearest = std::span(others).first(std::min(rivals, others.size()));
  std::ranges::partial_sort(others, others.begin() + std::ssize(nearest));
  Neighbourhood near{Matrix(0, weights.size())};
  for (const auto& [gap, row] : nearest) {
    near.gaps.append(gaps_to(row));
    near.misses.push_back(distance(problem.targets.numbers[query], problem.targets.numbers[row]));
  }
  return near;
}

/// Of the expected miss, for the logarithm of each weight.
Values slope_of(const std::vector<Neighbourhood>& all, const Values& weights) {
  Values slope(weights.size()), chances;
  for (const Neighbourhood& near : all) {
    if (near.misses.empty()) continue;
    chances.resize(near.misses.size());
    for (std::size_t at = 0; at < chances.size(); ++at) chances[at] = -weighed(near.gaps[at], weights);
    portable::softmax(chances);
    const float expected = weighed(near.misses, chances);
    for (std::size_t at = 0; at < chances.size(); ++at) {
      for (std::size_t part = 0; part < slope.size(); ++part)
        slope[part] -= chances[at] * (near.misses[at] - expected) * near.gaps[at][part] * weights[part];
    }
  }
  return slope;
}

}  // namespace

Metric learned_metric(const Problem& whole, const Values& importance, const Values& spreads,
                      std::uint64_t seed) {
  Random random(seed);
  const Problem problem = thinned(whole, 8000, random);
  Rows features = problem.usable();
  std::erase_if(features, [&](std::uint32_t feature) { return spreads[feature] == 0; });
  Values worth = importance;
  for (const std::size_t count : {std::size_t{24}, std::size_t{14}, std::size_t{10}, Metric::dimensions}) {
    features = top_k(features, worth, count);
    const bool first = count == 24;
    Values weights;
    Matrix points(problem.size(), features.size());
    for (const std::uint32_t feature : features) {
      for (std::size_t row = 0; row < problem.size(); ++row)
        points[row][weights.size()] = problem.inputs[row][feature] / spreads[feature];
      weights.push_back(first ? total_weight / static_cast<float>(features.size()) : worth[feature]);
    }
    std::vector<Neighbourhood> all;
    while (all.size() < queries)
      all.push_back(around(random.below(problem.size()), problem, points, weights));
    for (int round = 0; round < 20; ++round) {
      const Values slope = slope_of(all, weights);
      const float steepness = length_of(slope) + 1e-20F;
      for (std::size_t at = 0; at < weights.size(); ++at)
        weights[at] *= std::exp(-0.3F * slope[at] / steepness);
      const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
      for (float& weight : weights) weight *= total_weight / sum;
    }
    for (std::size_t at = 0; at < features.size(); ++at) worth[features[at]] = weights[at];
  }
  Metric metric{features};
  for (const std::uint32_t feature : features)
    metric.scales.push_back(std::sqrt(worth[feature] / total_weight) / spreads[feature]);
  return metric;
}

}  // namespace understudy::learner
