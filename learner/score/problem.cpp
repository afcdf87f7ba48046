#include "learner/score/problem.hpp"

#include <algorithm>
#include <map>

#include "learner/portable.hpp"

namespace understudy::learner {

double Targets::squared_error(ValueView predicted, std::size_t row) const {
  double sum = 0;
  for (std::size_t part = 0; part < predicted.size(); ++part) {
    const double actual = discrete() ? static_cast<float>(classes[row] == part) : numbers[row][part];
    sum += (predicted[part] - actual) * (predicted[part] - actual);
  }
  return sum;
}

float Targets::loss(ValueView scores, std::size_t row, std::span<float> slope,
                    std::span<float> curvature) const {
  if (discrete()) {
    std::ranges::copy(scores, slope.begin());
    portable::softmax(slope);
    // The floor keeps a class that only one fold shows from outweighing all the others.
    const float loss = -std::log(slope[classes[row]] + 1e-4F);
    for (std::size_t part = 0; part < width; ++part) {
      curvature[part] = slope[part] * (1 - slope[part]);
      slope[part] = static_cast<float>(classes[row] == part) - slope[part];
    }
    return loss;
  }
  // Huber's loss, so that a few strays do not pull the rest. The numbers have a spread of about 1.
  const float miss = distance(scores, numbers[row]);
  const float pull = 1 / std::max(1.0F, 2 * miss);
  for (std::size_t part = 0; part < width; ++part) {
    slope[part] = pull * (numbers[row][part] - scores[part]);
    curvature[part] = pull;
  }
  return miss;
}

void Problem::add(ValueView input, float weight, std::uint8_t fold, std::uint32_t source) {
  inputs.push_back(input);
  weights.push_back(weight);
  folds.push_back(fold);
  sources.push_back(source);
}

void Problem::own(Matrix rows) {
  owned = std::make_shared<Matrix>(std::move(rows));
  inputs.resize(owned->rows());
  for (std::size_t row = 0; row < size(); ++row) inputs[row] = (*owned)[row];
}

Problem Problem::subset(const Rows& rows) const {
  Problem part{.targets = {targets.width, {}, Matrix(0, targets.numbers.columns())},
               .ignored = ignored,
               .foremost = foremost,
               .standing = standing,
               .starts_from_inputs = starts_from_inputs,
               .owned = owned};
  for (const std::uint32_t row : rows) {
    part.add(inputs[row], weights[row], folds[row], sources[row]);
    if (targets.discrete()) {
      part.targets.classes.push_back(targets.classes[row]);
    } else {
      part.targets.numbers.append(targets.numbers[row]);
    }
  }
  return part;
}

std::vector<WeightedRow> Problem::weighted_rows() const {
  std::vector<WeightedRow> rows(size());
  for (std::uint32_t row = 0; row < size(); ++row) rows[row] = {row, weights[row]};
  return rows;
}

double Problem::novelty_of(std::uint32_t feature) const {
  std::map<float, int> counts;
  double seen = 0;
  for (std::size_t row = 0; row < size(); row += stride_for(size(), 200), ++seen)
    ++counts[inputs[row][feature]];
  return static_cast<double>(
             std::ranges::count_if(counts, [](const auto& each) { return each.second == 1; })) /
         seen;
}

Rows Problem::usable() const {
  return indices_where(features(),
                       [&](std::uint32_t at) { return !std::ranges::binary_search(ignored, at); });
}

std::vector<WeightedRow> stratified(const Rows& strata, std::size_t limit, Random& random) {
  if (strata.empty()) return {};
  Values counts(std::ranges::max(strata) + 1);
  for (const std::uint32_t stratum : strata) ++counts[stratum];
  Values sorted = counts;
  std::ranges::sort(sorted);
  auto budget = static_cast<float>(limit);
  float quota = budget;
  for (std::size_t index = 0; index < sorted.size(); ++index) {
    quota = budget / static_cast<float>(sorted.size() - index);
    if (sorted[index] > quota) break;
    budget -= sorted[index];
  }
  std::vector<WeightedRow> drawn;
  for (std::uint32_t row = 0; row < strata.size(); ++row) {
    const float chance = std::min(1.0F, quota / counts[strata[row]]);
    if (random.chance(chance)) drawn.push_back({row, 1 / chance});
  }
  if (drawn.empty()) drawn.push_back({0, 1});
  return drawn;
}

Rows bag_of(std::size_t count, Random& random) {
  Rows bag;
  const std::size_t stretch = std::clamp<std::size_t>(count / 200, 1, 16);
  for (std::uint32_t at = 0, kept = 1; at < count; ++at) {
    if (at > 0 && at % stretch == 0) kept = count < 50 || random.chance(0.7) ? 1 : 0;
    if (kept != 0) bag.push_back(at);
  }
  return bag;
}

Problem thinned(const Problem& problem, std::size_t limit, Random& random) {
  if (problem.size() <= limit) return problem;
  Rows rows;
  Values weights;
  const Rows& strata = problem.targets.discrete() ? problem.targets.classes : Rows(problem.size());
  for (const auto [row, weight] : stratified(strata, limit, random)) {
    rows.push_back(row);
    weights.push_back(weight * problem.weights[row]);
  }
  Problem part = problem.subset(rows);
  part.weights = std::move(weights);
  return part;
}

}  // namespace understudy::learner
