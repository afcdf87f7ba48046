#include "learner/forest/forest.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "core/work.hpp"
#include "learner/knob.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t trial_trees = 6;
constexpr std::size_t trial_rows = 4000;
/// Neighbouring samples are nearly copies, so trees differ only if they leave out whole stretches.
constexpr std::size_t stretch_rows = 16;
constexpr std::size_t max_linear_features = 512;
constexpr std::size_t max_linear_classes = 8;

/// The chance of keeping a row of each class, such that about `limit` rows are kept.
Values keep_chances(const Targets& targets, const std::vector<std::uint32_t>& rows, std::size_t limit) {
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

std::vector<WeightedRow> draw_rows(const Problem& problem, const std::vector<std::uint32_t>& rows,
                                   std::size_t limit, Random& random) {
  const Values chances = keep_chances(problem.targets, rows, limit);
  std::vector<WeightedRow> drawn;
  for (const std::uint32_t row : rows) {
    const float chance = chances[problem.targets.discrete() ? problem.targets.classes[row] : 0];
    if (random.chance(chance)) drawn.push_back({row, problem.weights[row] / chance});
  }
  if (drawn.empty()) drawn.push_back({rows.front(), 1});
  return drawn;
}

std::vector<std::uint32_t> rows_where(const Problem& problem, const auto& wanted) {
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < problem.size(); ++row) {
    if (wanted(problem.folds[row])) rows.push_back(row);
  }
  return rows;
}

std::vector<std::uint32_t> all_rows(const Problem& problem) {
  return rows_where(problem, [](int) { return true; });
}

}  // namespace

/// A problem made ready for growing trees, with or without a linear fit.
class Forest::Nursery {
 public:
  Nursery(const Problem& problem, const Growth& growth, Linear linear = {}, bool on_line = false)
      : problem_(problem), growth_(growth), targets_(problem.targets) {
    seedling_.linear_ = std::move(linear);
    seedling_.on_line_ = on_line;
    const std::size_t features = problem.inputs[0].size();
    const std::size_t outputs = seedling_.linear_.outputs();
    Matrix extended(outputs > 0 ? problem.size() : 0, features + outputs);
    std::vector<ValueView> inputs = problem.inputs;
    for (std::size_t row = 0; row < extended.rows(); ++row) {
      std::ranges::copy(inputs[row], extended[row].begin());
      for (std::size_t output = 0; output < outputs; ++output) {
        extended[row][features + output] = seedling_.linear_.predict(inputs[row], output);
        if (on_line) targets_.numbers[row][output] -= extended[row][features + output];
      }
      inputs[row] = extended[row];
    }
    bins_.emplace(inputs);
  }

  /// Grows on some of the rows, and notes each feature's importance.
  Forest grow(const std::vector<std::uint32_t>& rows, std::size_t trees, std::size_t rows_a_tree,
              TreeShape shape) {
    const std::size_t columns = bins_->columns();
    for (const auto& level : growth_.zoom_levels)
      shape.forced.insert(shape.forced.end(), level.begin(), level.end());
    if (shape.feature_chances.empty()) shape.feature_chances.assign(columns, columns <= 8 ? 0.7F : 0.35F);
    Forest forest = seedling_;
    forest.trees_.resize(trees);
    std::vector<std::vector<double>> gains(trees, std::vector<double>(columns));
    parallel_for(trees, rows.size() < 500 ? 1 : growth_.threads, [&](std::size_t index) {
      Random random(growth_.seed, index);
      std::vector<std::uint32_t> bag;
      const std::size_t stretch = std::clamp<std::size_t>(rows.size() / 200, 1, stretch_rows);
      for (std::size_t start = 0; start < rows.size(); start += stretch) {
        if (rows.size() >= 50 && !random.chance(KNOB("BAG", 0.75))) continue;
        bag.insert(bag.end(), &rows[start], &rows[start] + std::min(stretch, rows.size() - start));
      }
      forest.trees_[index] =
          Tree::grow(*bins_, targets_, draw_rows(problem_, bag.empty() ? rows : bag, rows_a_tree, random),
                     shape, random, gains[index]);
    });
    importance.assign(columns, 0);
    for (const std::vector<double>& gain : gains) {
      for (std::size_t column = 0; column < columns; ++column) importance[column] += gain[column];
    }
    return forest;
  }

  Forest grow_trial(const std::vector<std::uint32_t>& rows, std::size_t min_leaf) {
    return grow(rows, trial_trees, trial_rows, {.min_leaf = min_leaf});
  }

  std::vector<double> importance;

 private:
  const Problem& problem_;
  const Growth& growth_;
  Targets targets_;
  Forest seedling_;
  std::optional<Bins> bins_;
};

Forest Forest::grow(const Problem& whole, const Growth& growth) {
  Random random(growth.seed);
  const Problem problem = thinned(whole, KNOB("ROWS", 60'000), random);
  const bool discrete = problem.targets.discrete();
  const std::size_t features = problem.inputs[0].size();

  // Whether a linear fit helps is settled on a fold that the trial trees have not seen.
  bool with_line = false;
  bool on_line = false;
  std::size_t min_leaf = 1;
  const Problem trial = thinned(problem, 2 * trial_rows, random);
  const auto checked = rows_where(trial, [&](int fold) { return fold == trial.folds[trial.size() / 2]; });
  const auto taught = rows_where(trial, [&](int fold) { return fold != trial.folds[trial.size() / 2]; });
  if (taught.size() >= 30 && checked.size() >= 10) {
    const auto loss = [&](Nursery& nursery, std::size_t leaf) {
      const Forest forest = nursery.grow_trial(taught, leaf);
      Scratch scratch;
      double sum = 0;
      for (const std::uint32_t row : checked) {
        const float error = forest.squared_error(trial, row, scratch);
        sum += trial.weights[row] * (discrete ? error : std::sqrt(error));
      }
      return sum;
    };
    std::optional<Nursery> best(std::in_place, trial, growth);
    double least = loss(*best, 2);
    if (features <= max_linear_features && taught.size() >= 5 * features &&
        (!discrete || trial.targets.width <= max_linear_classes)) {
      Nursery lined(trial, growth, Linear::fit(trial.subset(taught)), !discrete);
      if (const double lined_loss = loss(lined, 2); lined_loss < 0.98 * least) {
        least = lined_loss;
        best.emplace(std::move(lined));
        with_line = true;
        on_line = !discrete;
      }
    }
    // Noisy targets are better averaged over larger leaves.
    min_leaf = discrete ? KNOB("LEAFD", 1) : 2;
    if (!discrete && loss(*best, 10) < least) min_leaf = KNOB("LEAF", 8);
  }

  Nursery nursery(problem, growth, with_line ? Linear::fit(problem) : Linear{}, on_line);
  const std::vector<std::uint32_t> rows = all_rows(problem);
  TreeShape shape{.min_leaf = min_leaf};
  if (growth.learned_metric && features > 8) {
    nursery.grow(rows, rows.size() < trial_rows ? 4 * trial_trees : trial_trees, trial_rows,
                 {.min_leaf = std::max<std::size_t>(min_leaf, 3)});
    std::vector<double> ranked = nursery.importance;
    std::ranges::sort(ranked, std::greater{});
    const double leading = ranked[static_cast<int>(KNOB("LEAD", 4))] + 1e-30;
    for (const double importance : nursery.importance) {
      shape.feature_chances.push_back(
          static_cast<float>(KNOB("PMAX", 0.6) * std::clamp(std::pow(importance / leading, KNOB("POW", 0.7)),
                                                            KNOB("PMIN", 0.05), 1.0)));
    }
  }
  const std::size_t trees = rows.size() < 5000 ? KNOB("TREES_SMALL", 64) : KNOB("TREES", 32);
  return nursery.grow(rows, trees, KNOB("TREEROWS", 20'000), shape);
}

EntityRows Forest::vote(ValueView features, Scratch& scratch) const {
  scratch.input.assign(features.begin(), features.end());
  for (std::size_t output = 0; output < linear_.outputs(); ++output)
    scratch.input.push_back(linear_.predict(features, output));
  scratch.votes.clear();
  for (const Tree& tree : trees_) {
    const ValueView leaf = tree.leaves()[tree.leaf(scratch.input)];
    scratch.votes.insert(scratch.votes.end(), leaf.begin(), leaf.end());
  }
  for (std::size_t at = 0; on_line_ && at < scratch.votes.size(); ++at) {
    scratch.votes[at] += scratch.input[features.size() + at % width()];
  }
  return {scratch.votes, width()};
}

ValueView Forest::predict(ValueView features, Scratch& scratch) const {
  const EntityRows votes = vote(features, scratch);
  scratch.mean.assign(width(), 0);
  for (std::size_t tree = 0; tree < trees_.size(); ++tree) {
    std::ranges::transform(scratch.mean, votes[tree], scratch.mean.begin(), std::plus{});
  }
  for (float& sum : scratch.mean) sum /= static_cast<float>(trees_.size());
  return scratch.mean;
}

float Forest::squared_error(const Problem& problem, std::size_t row, Scratch& scratch) const {
  const ValueView predicted = predict(problem.inputs[row], scratch);
  const Targets& targets = problem.targets;
  float sum = 0;
  for (std::size_t part = 0; part < predicted.size(); ++part) {
    const float actual =
        targets.discrete() ? static_cast<float>(targets.classes[row] == part) : targets.numbers[row][part];
    sum += (predicted[part] - actual) * (predicted[part] - actual);
  }
  return sum;
}

bool Forest::sound(std::size_t features, std::size_t width) const {
  return linear_.sound(features) && (!on_line_ || linear_.outputs() == width) &&
         std::ranges::all_of(
             trees_, [&](const Tree& tree) { return tree.sound(features + linear_.outputs(), width); });
}

Problem thinned(const Problem& problem, std::size_t limit, Random& random) {
  if (problem.size() <= limit) return problem;
  std::vector<std::uint32_t> rows;
  Values weights;
  for (const auto [row, weight] : draw_rows(problem, all_rows(problem), limit, random)) {
    rows.push_back(row);
    weights.push_back(weight);
  }
  Problem part = problem.subset(rows);
  part.weights = std::move(weights);
  return part;
}

Values Forest::importance_of(const Problem& whole, std::uint64_t seed) {
  Random random(seed);
  const Problem problem = thinned(whole, 1500, random);
  const Growth growth{seed, 1};
  Nursery nursery(problem, growth);
  nursery.grow(all_rows(problem), 4, trial_rows,
               {.max_depth = 8, .min_leaf = problem.size() < 100 ? 1U : 4U});
  const double total = std::accumulate(nursery.importance.begin(), nursery.importance.end(), 0.0);
  Values shares;
  for (const double gain : nursery.importance) {
    shares.push_back(
        static_cast<float>(total > 0 ? gain / total : 1.0 / static_cast<double>(nursery.importance.size())));
  }
  return shares;
}

Forest Forest::sketch(const Problem& whole, const Growth& growth) {
  Random random(growth.seed);
  const Problem problem = thinned(whole, 2 * trial_rows, random);
  return Nursery(problem, growth).grow_trial(all_rows(problem), 3);
}

}  // namespace understudy::learner
