
#include "learner/score/estimators.hpp"
namespace understudy::learner {
namespace {

constexpr std::size_t most_rare_rows = 2000;
constexpr std::size_t bagged_count = 48;
constexpr std::size_t rows_a_bag = 4000;

}  // namespace

std::size_t count_rare_rows(const Problem& problem) {
  if (!problem.targets.discrete() || problem.starts_from_inputs || problem.size() <= 100) return 0;
  std::vector<std::size_t> counts(problem.targets.width);
  for (const std::uint32_t each : problem.targets.classes) ++counts[each];
  const std::size_t others = problem.size() - std::ranges::max(counts);
  return others < std::min(problem.size() / 10, most_rare_rows) ? others : 0;
}

std::vector<Tree> bagged_trees(const Problem& problem, const Bins& bins, const Rows& taught,
                               std::uint64_t seed) {
  const auto rare = static_cast<double>(count_rare_rows(problem));
  Random random(seed);
  std::vector<Tree> trees;
  while (trees.size() < bagged_count) {
    Rows bag = bag_of(taught.size(), random);
    Rows classes;
    for (std::uint32_t& row : bag) classes.push_back(problem.targets.classes[row = taught[row]]);
    std::vector<WeightedRow> rows = stratified(classes, rows_a_bag, random);
    for (WeightedRow& each : rows) each = {bag[each.row], each.weight * problem.weights[bag[each.row]]};
    TreeShape shape{
        .max_depth = std::max(1, static_cast<int>(std::log2(rare / 6) + random.uniform())),
        .min_leaf = static_cast<std::size_t>(std::ceil(std::min(rare, 40.0) * std::pow(4, random.uniform()))),
        .feature_chances = Values(bins.columns()),
        .foremost = problem.foremost,
        .standing = problem.standing};
    for (std::size_t column = 0; column < bins.columns(); ++column)
      shape.feature_chances[column] = bins.feature(column) < problem.foremost ? 0.7F : 0.3F;
    Tree& tree = trees.emplace_back(Tree::grow(bins, problem.targets, std::move(rows), shape, random));
    for (float& share : tree.leaves().values()) share /= bagged_count;
  }
  return trees;
}

}  // namespace understudy::learner
