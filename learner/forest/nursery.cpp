#include "learner/forest/nursery.hpp"

#include <algorithm>
#include <numeric>

#include "core/work.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t most_features_for_a_choice = 48;
constexpr std::size_t most_features_for_an_amount = 96;
constexpr std::size_t most_rare_rows = 2000;

std::size_t count_rare_rows(const Targets& targets) {
  const std::size_t rows = targets.classes.size();
  if (rows <= 100) return 0;
  std::vector<std::size_t> counts(targets.width);
  for (const std::uint32_t each : targets.classes) ++counts[each];
  const std::size_t others = rows - std::ranges::max(counts);
  return others < std::min(rows / 10, most_rare_rows) ? others : 0;
}

}  // namespace

Forest::Nursery::Nursery(const Problem& problem, const Growth& growth, Linear linear)
    : rare_rows(problem.foremost == 0 && problem.inputs[0].size() <= few_features
                    ? 0
                    : count_rare_rows(problem.targets)),
      problem_(problem),
      growth_(growth),
      inputs_(problem.inputs),
      targets_(problem.targets) {
  const std::size_t features = inputs_[0].size();
  const std::size_t outputs = linear.outputs();
  seedling_.on_line_ = outputs > 0 && !targets_.discrete();
  extended_ = Matrix(outputs > 0 ? problem.size() : 0, features + outputs);
  for (std::size_t row = 0; row < extended_.rows(); ++row) {
    std::ranges::copy(inputs_[row], extended_[row].begin());
    for (std::size_t output = 0; output < outputs; ++output) {
      extended_[row][features + output] = linear.predict(inputs_[row], output);
      if (seedling_.on_line_) targets_.numbers[row][output] -= extended_[row][features + output];
    }
    inputs_[row] = extended_[row];
  }
  seedling_.linear_ = std::move(linear);
}

Forest::Nursery& Forest::Nursery::consider_all(Bins::Grain grain) {
  bins_.emplace(inputs_, grain, problem_.usable(inputs_[0].size()));
  chances_.assign(bins_->columns(), bins_->columns() <= few_features ? 0.7F : 0.35F);
  return *this;
}

void Forest::Nursery::consider(const Values& importance) {
  Values ranked = importance;
  std::ranges::sort(ranked, std::greater{});
  const float leading = ranked[2] + ranked[0] / 50;
  const float least =
      std::max(ranked[std::min(ranked.size(), targets_.discrete() ? most_features_for_a_choice
                                                                  : most_features_for_an_amount) -
                      1],
               leading / 500);
  Rows features;
  chances_.clear();
  for (const std::uint32_t feature : problem_.usable(importance.size())) {
    const auto zooms = [&](const Rows& level) { return std::ranges::count(level, feature) > 0; };
    if (importance[feature] < least && std::ranges::none_of(growth_.zoom_levels, zooms)) continue;
    features.push_back(feature);
    // Choices tend to follow a few sharp rules, while amounts gain from trees that differ.
    chances_.push_back((targets_.discrete() ? 0.8F : 0.45F) *
                       std::pow(std::min(1.0F, importance[feature] / leading), 0.4F));
  }
  bins_.emplace(inputs_, Bins::Grain::fine, std::move(features));
}

// Leaves of varied sizes add up to a smooth slope, on which tuning can then set a threshold.
TreeShape Forest::Nursery::cautious(TreeShape shape, Random& random) const {
  if (rare_rows == 0) return shape;
  const auto rare = static_cast<double>(rare_rows);
  const int depth = std::max(1, static_cast<int>(std::log2(rare / 6) + random.uniform()));
  shape.max_depth = std::min(shape.max_depth, depth + static_cast<int>(shape.forced.size()));
  shape.min_leaf = static_cast<std::size_t>(std::ceil(std::min(rare, 40.0) * std::pow(4, random.uniform())));
  shape.flags_ignore_min_leaf = true;
  // Among many features, some always fit a handful of actions by chance.
  shape.standing_of_the_rest = std::min(shape.standing_of_the_rest, rare / 200);
  return shape;
}

Forest Forest::Nursery::grow(const Rows& rows, std::size_t trees, std::size_t rows_a_tree, TreeShape shape) {
  shape.feature_chances = chances_;
  shape.foremost = problem_.foremost;
  for (const auto& level : growth_.zoom_levels) {
    for (std::uint32_t column = 0; column < bins_->columns(); ++column) {
      if (std::ranges::count(level, bins_->feature(column)) > 0) shape.forced.push_back(column);
    }
  }
  std::vector<Tree> grown(trees);
  std::vector<std::vector<double>> gains(trees, std::vector<double>(bins_->columns()));
  parallel_for(trees, rows.size() < 200 ? 1 : growth_.threads, [&](std::size_t index) {
    Random random(growth_.seed, index);
    const TreeShape own = cautious(shape, random);
    grown[index] =
        Tree::grow(*bins_, targets_, draw_rows(problem_, bag_of(rows, random), rows_a_tree, random), own,
                   random, gains[index]);
  });
  gains_.assign(inputs_[0].size(), 0);
  for (const std::vector<double>& gain : gains) {
    for (std::size_t column = 0; column < gain.size(); ++column)
      gains_[bins_->feature(column)] += gain[column];
  }
  Forest forest = seedling_;
  forest.trees_ = PackedTrees(grown);
  return forest;
}

Forest Forest::Nursery::grow_trial(const Rows& rows, std::size_t min_leaf) {
  const std::size_t trees =
      std::clamp<std::size_t>(trial_trees * trial_rows / rows.size() / 2, trial_trees, 2 * trial_trees);
  return grow(rows, trees, trial_rows, {.min_leaf = rows.size() < 100 ? 1 : min_leaf});
}

Values Forest::Nursery::importance() const {
  const double total = std::accumulate(gains_.begin(), gains_.end(), 0.0);
  Values shares;
  for (const double gain : gains_)
    shares.push_back(static_cast<float>(total > 0 ? gain / total : 1.0 / static_cast<double>(gains_.size())));
  return shares;
}

}  // namespace understudy::learner
