#include "learner/forest/sampling.hpp"

#include <algorithm>

namespace understudy::learner {
namespace {

constexpr std::size_t stretch_rows = 16;

/// The chance of keeping a row of each class, such that about `limit` rows are kept.
Values keep_chances(const Targets& targets, const Rows& rows, std::size_t limit) {
  if (!targets.discrete())
    return {std::min(1.0F, static_cast<float>(limit) / static_cast<float>(rows.size()))};
  Values counts(targets.width);
  for (const std::uint32_t row : rows) ++counts[targets.classes[row]];
  Values sorted = counts;
  std::ranges::sort(sorted);
  auto budget = static_cast<float>(limit);
  float quota = budget;
  for (std::size_t index = 0; index < sorted.size(); ++index) {
    quota = budget / static_cast<float>(sorted.size() - index);
    if (sorted[index] > quota) break;
    budget -= sorted[index];
  }
  for (float& count : counts) count = count > quota ? quota / count : 1;
  return counts;
}

}  // namespace

std::vector<WeightedRow> draw_rows(const Problem& problem, const Rows& rows, std::size_t limit,
                                   Random& random) {
  const Values chances = keep_chances(problem.targets, rows, limit);
  std::vector<WeightedRow> drawn;
  for (const std::uint32_t row : rows) {
    const float chance = chances[problem.targets.discrete() ? problem.targets.classes[row] : 0];
    if (random.chance(chance)) drawn.push_back({row, problem.weights[row] / chance});
  }
  if (drawn.empty()) drawn.push_back({rows.front(), 1});
  return drawn;
}

Rows bag_of(const Rows& rows, Random& random) {
  Rows bag;
  const std::size_t stretch = std::clamp<std::size_t>(rows.size() / 200, 1, stretch_rows);
  for (std::size_t start = 0; rows.size() >= 50 && start < rows.size(); start += stretch) {
    if (random.chance(0.75))
      bag.insert(bag.end(), &rows[start], &rows[start] + std::min(stretch, rows.size() - start));
  }
  return bag.empty() ? rows : bag;
}

Rows all_rows(const Problem& problem) {
  return rows_where(problem, [](int) { return true; });
}

Problem thinned(const Problem& problem, std::size_t limit, Random& random) {
  if (problem.size() <= limit) return problem;
  Rows rows;
  Values weights;
  for (const auto [row, weight] : draw_rows(problem, all_rows(problem), limit, random)) {
    rows.push_back(row);
    weights.push_back(weight);
  }
  Problem part = problem.subset(rows);
  part.weights = std::move(weights);
  return part;
}

}  // namespace understudy::learner
