#include "learner/score/boosting.hpp"

#include <numeric>

namespace understudy::learner {
namespace {

constexpr int tree_depth = 5;
constexpr float learning_rate = 0.2F;
constexpr float longest_step = 4;
/// Splits are chosen for this many outputs at most, which take turns.
constexpr std::size_t widest_search = 12;

}  // namespace

Booster::Booster(const Problem& problem, const Bins& bins, Rows taught, std::uint64_t seed,
                 Regularisation regularisation)
    : problem_(problem),
      bins_(bins),
      taught_(std::move(taught)),
      regularisation_(std::move(regularisation)),
      random_(seed),
      prior_(problem.targets.width),
      scores_(problem.size(), prior_.size()),
      slopes_(scores_),
      curvatures_(scores_),
      gains_(bins.columns()) {
  for (const std::uint32_t row : taught_)
    mean_weight_ += problem.weights[row] / static_cast<float>(taught_.size());
  for (std::size_t row = 0; row < problem.size(); ++row) problem.add_start(row, scores_[row]);
  if (!problem.targets.discrete() || problem.starts_from_inputs) return;
  for (const std::uint32_t row : taught_) prior_[problem.targets.classes[row]] += problem.weights[row];
  for (float& score : prior_) score = std::log(score / mean_weight_ + 0.01F);
  for (std::size_t row = 0; row < problem.size(); ++row) std::ranges::copy(prior_, scores_[row].begin());
}

bool Booster::neglects_a_class() {
  Values counts(prior_.size());
  Values losses = counts;
  for (const std::uint32_t row : problem_.targets.discrete() ? taught_ : Rows{}) {
    ++counts[problem_.targets.classes[row]];
    losses[problem_.targets.classes[row]] +=
        problem_.targets.loss(scores_[row], row, slopes_[row], curvatures_[row]);
  }
  return !std::ranges::equal(losses, counts, [](float loss, float count) { return loss <= count / 50; });
}

double Booster::loss(const Rows& rows) {
  double sum = 0;
  for (const std::uint32_t row : rows)
    sum += problem_.weights[row] * problem_.targets.loss(scores_[row], row, slopes_[row], curvatures_[row]);
  return sum;
}

std::vector<WeightedRow> Booster::draw_sample(std::size_t limit) {
  Values needs(taught_.size(), 1);
  if (taught_.size() > limit) {
    loss(taught_);
    std::ranges::transform(taught_, needs.begin(), [&](std::uint32_t row) {
      return problem_.weights[row] * length_of(slopes_[row]);
    });
  }
  const float usual = std::accumulate(needs.begin(), needs.end(), 1e-9F) / static_cast<float>(needs.size());
  const float share = static_cast<float>(limit) / static_cast<float>(needs.size());
  std::vector<WeightedRow> sample;
  for (std::size_t at = 0; at < needs.size(); ++at) {
    const float chance = std::min(1.0F, share * (0.3F + 0.7F * needs[at] / usual));
    if (random_.chance(chance)) sample.push_back({taught_[at], problem_.weights[taught_[at]] / chance});
  }
  return sample;
}

// Those that have helped are tried often, and every one now and then.
Values Booster::feature_chances() const {
  const double total = std::accumulate(gains_.begin(), gains_.end(), 1e-30);
  const double least = (trees_.size() < trees_a_stage ? 96 : 12) / static_cast<double>(gains_.size());
  Values chances;
  for (const double gain : gains_) {
    const double chance =
        regularisation_.features.empty() ? least + 25 * gain / total
        : std::ranges::binary_search(regularisation_.features, bins_.feature(chances.size())) ? 1
                                                                                              : 0;
    chances.push_back(static_cast<float>(std::min(chance, 0.6)));
  }
  return chances;
}

Tree Booster::grow_tree(const std::vector<WeightedRow>& sample, bool cautious) {
  const std::size_t width = prior_.size();
  Values heft(width);
  for (const auto [row, weight] : sample) {
    problem_.targets.loss(scores_[row], row, slopes_[row], curvatures_[row]);
    for (std::size_t part = 0; part < width; ++part) heft[part] += weight * std::abs(slopes_[row][part]);
  }
  for (float& each : heft) each *= static_cast<float>(random_.uniform());
  const Rows searched = top_k(indices_below(width), heft, widest_search);

  // Newton's step as weighted least squares, with one damped curvature for all of a row's outputs.
  Targets steps{searched.size(), {}, Matrix(problem_.size(), searched.size())};
  std::vector<WeightedRow> rows;
  for (const std::uint32_t at : bag_of(sample.size(), random_)) {
    const auto [row, weight] = sample[at];
    float curvature = 1e-3F;
    for (const std::uint32_t part : searched)
      curvature +=
          curvatures_[row][part] + (problem_.targets.discrete() ? std::abs(slopes_[row][part]) / 4 : 0);
    std::ranges::transform(searched, steps.numbers[row].begin(),
                           [&](std::uint32_t part) { return slopes_[row][part] / curvature; });
    rows.push_back({row, weight * curvature});
  }
  const TreeShape shape{
      .max_depth = tree_depth,
      .min_leaf = std::clamp<std::size_t>(taught_.size() / 50, 1, regularisation_.min_leaf),
      .feature_chances = feature_chances(),
      .foremost = problem_.foremost,
      .standing = static_cast<float>(std::pow(problem_.standing, regularisation_.standing_power)),
      .significant_only = cautious};
  Tree tree = Tree::grow(bins_, steps, std::move(rows), shape, random_, gains_);

  Matrix& leaves = tree.leaves() = Matrix(tree.leaves().rows(), width);
  Matrix curvatures = leaves;
  Values counts(leaves.rows());
  Values weights = counts;
  Rows reached;
  for (const auto [row, weight] : sample) {
    const std::uint32_t leaf = reached.emplace_back(tree.leaf(problem_.inputs[row]));
    ++counts[leaf];
    weights[leaf] += problem_.weights[row];
    for (std::size_t part = 0; part < width; ++part) {
      leaves[leaf][part] += weight * slopes_[row][part];
      curvatures[leaf][part] += weight * curvatures_[row][part];
    }
  }
  for (std::size_t leaf = 0; leaf < leaves.rows(); ++leaf) {
    const float l2 = regularisation_.l2 * weights[leaf] / counts[leaf];
    std::ranges::transform(
        leaves[leaf], curvatures[leaf], leaves[leaf].begin(), [&](float slope, float curvature) {
          return l2 > 0 ? learning_rate * std::clamp(slope / (curvature + l2), -longest_step, longest_step)
                        : 0;
        });
  }
  for (std::size_t at = 0; at < sample.size(); ++at) add_to(scores_[sample[at].row], leaves[reached[at]]);
  return tree;
}

bool Booster::add_stage(std::size_t rows, bool cautious) {
  const std::vector<WeightedRow> sample = draw_sample(rows);
  const std::size_t first = trees_.size();
  while (!sample.empty() && trees_.size() < first + trees_a_stage) {
    trees_.push_back(grow_tree(sample, cautious));
    if (trees_.back().leaves().rows() == 1) break;
  }
  for (std::uint32_t row = 0, sampled = 0; row < problem_.size(); ++row) {
    if (sampled < sample.size() && sample[sampled].row == row) {
      ++sampled;
      continue;
    }
    for (const Tree& tree : std::span(trees_).subspan(first))
      add_to(scores_[row], tree.leaves()[tree.leaf(problem_.inputs[row])]);
  }
  return trees_.size() == first + trees_a_stage;
}

Values Booster::importance() const {
  const double total = std::accumulate(gains_.begin(), gains_.end(), 0.0);
  Values shares(problem_.features());
  for (std::size_t column = 0; column < gains_.size(); ++column) {
    shares[bins_.feature(column)] =
        static_cast<float>(total > 0 ? gains_[column] / total : 1 / static_cast<double>(gains_.size()));
  }
  return shares;
}

Values importance_of(const Problem& whole, std::uint64_t seed, std::size_t stages) {
  Random random(seed);
  Problem problem = thinned(whole, 1000 * stages, random);
  standardise(problem.targets);
  const Bins bins(problem, Bins::Grain::coarse);
  Booster booster(problem, bins, problem.all_rows(), seed);
  for (std::size_t stage = 0; stage < stages; ++stage) booster.add_stage(1500);
  return booster.importance();
}

std::pair<Values, float> standardise(Targets& targets) {
  if (targets.discrete()) return {{}, 1};
  const Rows rows = indices_below(targets.numbers.rows());
  const Values centres = median_of(targets.numbers, rows);
  const float spread = std::max(length_of(spreads_of(targets.numbers)), 1e-20F);
  for (const std::uint32_t row : rows) {
    for (std::size_t part = 0; part < centres.size(); ++part)
      targets.numbers[row][part] = (targets.numbers[row][part] - centres[part]) / spread;
  }
  return {centres, spread};
}

}  // namespace understudy::learner
