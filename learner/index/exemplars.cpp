#include "learner/index/exemplars.hpp"

#include <numeric>

namespace understudy::learner {
namespace {

/// The share of the exemplars that go to situations for being far from the rest.
constexpr double outlying_share = 0.3;

/// From each member to the nearest of an even spread of them.
Values gaps_of(const Metric& metric, const Dataset& data, const Rows& members, std::size_t limit) {
  std::vector<ValueView> some;
  for (std::size_t at = 0; at < members.size(); at += stride_for(members.size(), limit))
    some.push_back(data.features(members[at]));
  const Neighbours pilot(metric, some);
  Values gaps;
  for (const std::uint32_t instance : members)
    gaps.push_back(pilot.near(data.features(instance), 1).distances[0]);
  return gaps;
}

/// Of each member being kept. They add up to about `limit`.
std::vector<double> chances_of(const Dataset& data, const Rows& members, const Values& gaps,
                               std::size_t limit) {
  const auto stratum = [&](std::uint32_t instance) {
    return 2 * data.items[instance].choice + (data.example(instance).correction ? 1 : 0);
  };
  std::vector<double> counts(2 * data.choices.size());
  for (const std::uint32_t instance : members) ++counts[stratum(instance)];
  double roots = 0;
  for (const double count : counts) roots += std::sqrt(count);
  const double squares = std::inner_product(gaps.begin(), gaps.end(), gaps.begin(), 1e-20);
  std::vector<double> chances;
  for (std::size_t at = 0; at < members.size(); ++at) {
    const double share = (1 - outlying_share) / std::sqrt(counts[stratum(members[at])]) / roots +
                         outlying_share * gaps[at] * gaps[at] / squares;
    chances.push_back(std::min(1.0, share * static_cast<double>(limit)));
  }
  return chances;
}

}  // namespace

Exemplars::Exemplars(const Metric& metric, const Dataset& taught, const Rows& members, std::size_t limit) {
  std::vector<double> chances(members.size(), 1);
  if (members.size() > limit) {
    Values gaps = gaps_of(metric, taught, members, limit);
    chances = chances_of(taught, members, gaps, limit);
    spacing_ = nth_smallest(gaps, gaps.size() * 4 / 5);
  }
  // Each choice is sampled systematically, so it is spread over the teaching and none is left out.
  std::vector<double> due(taught.choices.size(), 1);
  Matrix points(0, Metric::dimensions);
  Matrix offsets(0, taught.offsets.columns());
  Matrix roots(0, 1);
  for (std::size_t at = 0; at < members.size(); ++at) {
    const std::uint32_t choice = taught.items[members[at]].choice;
    due[choice] += chances[at];
    if (due[choice] < 1) continue;
    --due[choice];
    instances.push_back(members[at]);
    choices_.push_back(static_cast<std::uint16_t>(choice));
    points.append(metric.project(taught.features(members[at])));
    offsets.append(taught.offsets[members[at]]);
    roots.append(std::array{static_cast<float>(1 / std::sqrt(chances[at]))});
  }
  points_ = Rounded<std::uint8_t>(points);
  offsets_ = Rounded<std::uint8_t>(offsets);
  roots_ = Rounded<std::uint8_t>(roots);
  neighbours_ = {metric, points_.matrix()};
}

bool Exemplars::restore(const Metric& metric, std::size_t choices, std::size_t size) {
  const auto holds = [&](const auto& matrix, std::size_t columns) {
    return matrix.rows() == choices_.size() && matrix.columns() == columns;
  };
  if (!holds(points_, Metric::dimensions) || !holds(offsets_, size) || !holds(roots_, 1) ||
      std::ranges::any_of(choices_, [&](std::uint16_t choice) { return choice >= choices; }))
    return false;
  neighbours_ = {metric, points_.matrix()};
  return true;
}

}  // namespace understudy::learner
