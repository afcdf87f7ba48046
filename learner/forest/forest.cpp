#include "learner/forest/forest.hpp"

#include <algorithm>
#include <set>

#include "learner/forest/nursery.hpp"
#include "learner/forest/smoothing.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t most_rows = 60'000;
constexpr std::size_t most_rows_a_tree = 20'000;
constexpr std::size_t max_linear_features = 512;
constexpr std::size_t max_linear_classes = 8;
constexpr std::size_t enough_rare_rows = 60;
constexpr std::size_t max_slanted_features = 64;
constexpr std::size_t fewest_rows_for_a_network = 500;
constexpr std::size_t most_network_features = 2048;
constexpr std::size_t most_network_outputs = 64;

}  // namespace

/// What trial trees found out about a problem, on a fold that they did not see.
class Forest::Recipe {
 public:
  Recipe(const Problem& problem, const Growth& growth) : problem_(problem) {
    hold_out(problem.folds[problem.size() / 2]);
    const bool discrete = problem.targets.discrete();
    const std::size_t features = problem.inputs[0].size();
    const auto grain = features <= Nursery::few_features ? Bins::Grain::fine : Bins::Grain::coarse;
    const bool may_line = taught_.size() >= 5 * features &&
                          features <= (discrete ? max_slanted_features : max_linear_features) &&
                          (!discrete || problem.targets.width <= max_linear_classes);
    Nursery plain(problem, growth);
    plain.consider_all(grain);
    const bool can_check = taught_.size() >= 30 && checked_.size() >= 10;
    if (can_check && plain.rare_rows >= (problem.foremost > 0 ? enough_rare_rows : 1))
      bold = needs_no_caution(plain);
    if (bold) plain.rare_rows = 0;
    if (!can_check || (discrete && (!may_line || plain.rare_rows > 0))) {
      plain.grow_trial(all_rows(problem));
      importance = plain.importance();
      return;
    }

    double least = loss(plain);
    std::optional<Nursery> lined;
    if (may_line) {
      lined.emplace(problem, growth, Linear::fit(problem.subset(taught_))).consider_all(grain).rare_rows = 0;
      const double lined_loss = loss(*lined);
      with_line = lined_loss < 0.98 * least;
      if (with_line) least = lined_loss;
    }
    Nursery& better = with_line ? *lined : plain;
    importance = better.importance();
    // Noisy targets are better averaged over larger leaves.
    if (!discrete) min_leaf = loss(better, 10) < least ? 5 : 2;
    if (min_leaf > 2) importance = better.importance();
  }

  bool with_line = false;
  bool bold = false;
  std::size_t min_leaf = 1;
  Values importance;

 private:
  void hold_out(int fold) {
    checked_ = rows_where(problem_, [&](int other) { return other == fold; });
    taught_ = rows_where(problem_, [&](int other) { return other != fold; });
  }

  /// Whether a rare action follows a rule so clean that full trees do far better. If it is very rare, one
  /// fold holds too few of it to tell, so each has a turn.
  bool needs_no_caution(Nursery& nursery) {
    const std::size_t rare_rows = nursery.rare_rows;
    const int usual_fold = problem_.folds[problem_.size() / 2];
    double with = 0;
    double without = 0;
    for (const int fold : std::set<int>(problem_.folds.begin(), problem_.folds.end())) {
      if (rare_rows >= enough_rare_rows && fold != usual_fold) continue;
      hold_out(fold);
      nursery.rare_rows = 0;
      without += loss(nursery);
      nursery.rare_rows = rare_rows;
      with += loss(nursery);
    }
    hold_out(usual_fold);
    return without < (problem_.foremost > 0 ? 0.5 : 0.75) * with;
  }

  double loss(Nursery& nursery, std::size_t leaf = 3) const {
    const Forest forest = nursery.grow_trial(taught_, leaf);
    Scratch scratch;
    double sum = 0;
    for (const std::uint32_t row : checked_) {
      const double error = forest.squared_error(problem_, row, scratch);
      sum += problem_.weights[row] * (problem_.targets.discrete() ? error : std::sqrt(error));
    }
    return sum;
  }

  const Problem& problem_;
  Rows taught_, checked_;
};

Forest Forest::grow(const Problem& problem, const Growth& growth) {
  Forest forest = grow_trees(problem, growth);
  if (growth.with_network && problem.size() >= fewest_rows_for_a_network &&
      problem.inputs[0].size() <= most_network_features && problem.targets.width <= most_network_outputs)
    forest.add_network(problem, growth);
  return forest;
}

// Its share is the one that does best beside trees grown on the same rows, on a fold that neither saw.
void Forest::add_network(const Problem& whole, const Growth& growth) {
  Random random(growth.seed);
  const Problem problem = thinned(whole, most_rows, random);
  const int fold = problem.folds[problem.size() / 2];
  const Rows checked = rows_where(problem, [&](int other) { return other == fold; });
  const Rows taught = rows_where(problem, [&](int other) { return other != fold; });
  if (taught.size() < problem.size() / 2 || checked.size() < problem.size() / 20) return;
  Forest trial = grow_trees(problem.subset(taught), growth);
  Scratch scratch;
  const auto loss = [&](const Forest& forest) {
    double sum = 0;
    for (std::size_t at = 0; at < checked.size(); at += stride_for(checked.size(), Nursery::trial_rows))
      sum += problem.weights[checked[at]] * forest.squared_error(problem, checked[at], scratch);
    return sum;
  };
  double least = loss(trial);
  // A clean rule is the trees' own ground, and leaves nothing to gain.
  if (least < 0.03 * loss(Nursery(problem, growth)
                              .consider_all(Bins::Grain::coarse)
                              .grow(taught, 1, Nursery::trial_rows, {.max_depth = 0})))
    return;

  trial.network_ = train_network(problem, taught, growth.seed);
  classes_ = trial.classes_ = problem.targets.discrete();
  least *= 0.98;
  // The trees always keep a voice, since their disagreement is what quality goes by.
  for (const float share : {0.3F, 0.6F, 0.9F}) {
    trial.network_share_ = share;
    const double blended = loss(trial);
    if (blended < least) network_share_ = share;
    least = std::min(least, blended);
  }
  if (network_share_ > 0) network_ = train_network(problem, all_rows(problem), growth.seed);
}

void Forest::blend_network(ValueView features, std::span<float> answers, Scratch& scratch) const {
  if (network_share_ == 0) return;
  scratch.smooth.resize(width());
  answer_of(network_, features, classes_, scratch.smooth);
  for (std::size_t at = 0; at < answers.size(); ++at)
    answers[at] += network_share_ * (scratch.smooth[at % width()] - answers[at]);
}

Forest Forest::grow_trees(const Problem& whole, const Growth& growth) {
  Random random(growth.seed);
  const Problem problem = thinned(whole, most_rows, random);
  const Problem sample = thinned(problem, 2 * Nursery::trial_rows, random);
  const Recipe recipe(sample, growth);
  const Rows rows = all_rows(problem);
  Nursery nursery(problem, growth, recipe.with_line ? Linear::fit(problem) : Linear{});
  if (recipe.bold || recipe.with_line) nursery.rare_rows = 0;
  if (!growth.learned_metric || recipe.importance.size() <= Nursery::few_features) {
    nursery.consider_all(Bins::Grain::fine);
  } else {
    nursery.consider(recipe.importance);
    if (problem.targets.discrete()) {
      nursery.grow_trial(rows);
      nursery.consider(nursery.importance());
    }
  }
  return nursery.grow(rows, rows.size() < 5000 ? most_trees : most_trees * 2 / 3, most_rows_a_tree,
                      {.min_leaf = recipe.min_leaf});
}

ValueView Forest::extended(ValueView features, Scratch& scratch) const {
  if (linear_.outputs() == 0) return features;
  scratch.input.assign(features.begin(), features.end());
  for (std::size_t output = 0; output < linear_.outputs(); ++output)
    scratch.input.push_back(linear_.predict(features, output));
  return scratch.input;
}

EntityRows Forest::vote(ValueView features, Scratch& scratch) const {
  const ValueView input = extended(features, scratch);
  PackedTrees::Reached leaves;
  trees_.walk(input, leaves);
  scratch.votes.resize(trees_.size() * width());
  for (std::size_t part = 0; part < width(); ++part) {
    const float line = on_line_ ? input[features.size() + part] : 0;
    for (std::size_t tree = 0; tree < trees_.size(); ++tree)
      scratch.votes[tree * width() + part] = leaves[tree][part] + line;
  }
  blend_network(features, scratch.votes, scratch);
  return {scratch.votes, width()};
}

ValueView Forest::predict(ValueView features, Scratch& scratch) const {
  const ValueView input = extended(features, scratch);
  PackedTrees::Reached leaves;
  trees_.walk(input, leaves);
  scratch.mean.resize(width());
  for (std::size_t part = 0; part < width(); ++part) {
    const float line = on_line_ ? input[features.size() + part] : 0;
    float sum = 0;
    for (std::size_t tree = 0; tree < trees_.size(); ++tree) sum += leaves[tree][part] + line;
    scratch.mean[part] = sum / static_cast<float>(trees_.size());
  }
  blend_network(features, scratch.mean, scratch);
  return scratch.mean;
}

double Forest::squared_error(const Problem& problem, std::size_t row, Scratch& scratch) const {
  return problem.targets.squared_error(predict(problem.inputs[row], scratch), row);
}

bool Forest::sound(std::size_t features, std::size_t width) const {
  const bool voting = network_share_ > 0 && network_share_ <= 1 && network_.sound(features, width, 0, 0);
  return (network_share_ == 0 || voting) && linear_.sound(features) &&
         (!on_line_ || linear_.outputs() == width) && trees_.sound(features + linear_.outputs(), width);
}

Values Forest::importance_of(const Problem& whole, std::uint64_t seed) {
  Random random(seed);
  const Problem problem = thinned(whole, 1000, random);
  const Growth growth{seed, 1};
  Nursery nursery(problem, growth);
  nursery.consider_all(Bins::Grain::coarse)
      .grow(all_rows(problem), 4, Nursery::trial_rows,
            {.max_depth = 7, .min_leaf = problem.size() < 100 ? 1U : 4U});
  return nursery.importance();
}

Forest Forest::sketch(const Problem& whole, const Growth& growth) {
  Random random(growth.seed);
  const Problem problem = thinned(whole, Nursery::trial_rows, random);
  return Nursery(problem, growth)
      .consider_all(Bins::Grain::coarse)
      .grow(all_rows(problem), Nursery::trial_trees, Nursery::trial_rows, {.min_leaf = 5});
}

}  // namespace understudy::learner
