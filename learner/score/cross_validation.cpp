// How a Model is learned.
#include "learner/score/boosting.hpp"
#include "learner/score/estimators.hpp"
#include "learner/score/model.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t most_rows = 40'000;
constexpr std::size_t rows_a_stage = 5000;
constexpr std::size_t patience = 3;
/// Held-out episodes cannot speak for what only one of them shows, so a few cautious stages are always added.
constexpr std::size_t fewest_stages = 3;
constexpr std::size_t unchecked_stages = 6;
/// Of the loss before any learning. Below this there is nothing left to gain.
constexpr double negligible_loss = 0.01;
constexpr std::size_t enough_checks = 300;
constexpr std::size_t fewest_rows_for_a_network = 50;

/// The `fewest` features that matter most, and up to twice as many more until they cover a share of the
/// importance.
Rows foremost_of(const Problem& problem, const Values& importance, std::size_t fewest, float share) {
  Rows features = top_k(problem.usable(), importance, 3 * fewest);
  std::size_t count = 0;
  for (float covered = 0; count < features.size() && (count < fewest || covered < share);)
    covered += importance[features[count++]];
  features.resize(count);
  std::ranges::sort(features);
  return features;
}

/// Of the trials, on the rows that they did not see.
double brier_score(const Problem& problem, const Learned& learned) {
  Model::Scratch scratch;
  double sum = 0;
  for (std::size_t row = 0; row < problem.size(); ++row) {
    if (const std::optional<Model>& trial = learned.trials[problem.folds[row]])
      sum += problem.weights[row] *
             problem.targets.squared_error(trial->predict(problem.inputs[row], scratch), row);
  }
  return sum;
}

}  // namespace

/// Finds how long to boost and how to mix, by models that each leave one fold out.
class CrossValidation {
 public:
  CrossValidation(Problem problem, std::uint64_t seed, Bins::Grain grain)
      : problem_(std::move(problem)), seed_(seed), bins_(problem_, grain) {
    if (grain == Bins::Grain::fine && problem_.targets.discrete() && !problem_.starts_from_inputs) balance();
    std::tie(blank_.centres_, blank_.spread_) = standardise(problem_.targets);
    if (problem_.starts_from_inputs) blank_.start_ = problem_.features() - problem_.targets.width;
  }

  Learned learn(int folds, std::optional<double> needed) {
    for (const std::uint32_t feature : problem_.usable())
      novelty_ = std::max(novelty_, problem_.novelty_of(feature));
    Learned learned;
    for (int fold = 0; fold < fold_count && (fold < folds || (!needed && telling_checks_ < enough_checks));
         ++fold) {
      const Rows taught = problem_.rows_where([&](int other) { return other != fold; });
      const Rows checked = checkable_in(fold, taught);
      if (!checked.empty() && !taught.empty()) learned.trials[fold] = trial(taught, checked);
      if (fold + 1 >= folds && problem_.size() > 4 * rows_a_stage) break;
    }
    if (!checks_.empty()) {
      learned.loss = mix() / checked_weight_;
      learned.starting_loss = starting_loss_ / checked_weight_;
    }
    if (needed && !(learned.loss && *learned.loss < *needed * learned.starting_loss)) return learned;
    for (std::optional<Model>& each : learned.trials) {
      if (each) each = mixed(*std::move(each));
    }
    const std::size_t best = std::ranges::min_element(curve_) - curve_.begin();
    Model whole = boosted(curve_.empty() ? unchecked_stages : best + best / 8);
    if (blank_.network_share_ > 0) add_network(whole, problem_.all_rows());
    if (blank_.line_share_ > 0) add_line(whole, problem_.all_rows());
    learned.whole = mixed(std::move(whole));
    return learned;
  }

  Model boosted(std::size_t stages) {
    Booster booster(problem_, bins_, problem_.all_rows(), seed_, regularisation_);
    std::size_t stage = 0;
    // Where the rules are clean, a class that is too rare to show in the held-out loss has one as well.
    const bool clean = !checks_.empty() && mix() < 5 * negligible_loss * starting_loss_;
    const auto wanted = [&] {
      return stage < std::max(stages, fewest_stages) ||
             (clean && stage < most_stages() && booster.neglects_a_class());
    };
    while (wanted() && booster.add_stage(rows_a_stage, stage >= stages && !clean)) ++stage;
    return model_of(booster, booster.trees().size());
  }

 private:
  struct Check {
    std::uint32_t row = 0;
    Values prior, trees, network, line;
  };

  /// A class that no other fold shows says nothing about how well the rest were learned.
  Rows checkable_in(int fold, const Rows& taught) const {
    Rows checked = problem_.rows_where([&](int other) { return other == fold; });
    if (!problem_.targets.discrete()) return checked;
    std::vector<bool> shown(problem_.targets.width);
    for (const std::uint32_t row : taught) shown[problem_.targets.classes[row]] = true;
    std::erase_if(checked, [&](std::uint32_t row) { return !shown[problem_.targets.classes[row]]; });
    return checked;
  }

  /// Rare classes count for more than their share, or the trees would spend themselves on the common ones.
  void balance() {
    class_weights_.resize(problem_.targets.width);
    for (std::size_t row = 0; row < problem_.size(); ++row)
      class_weights_[problem_.targets.classes[row]] += problem_.weights[row];
    const float most = std::ranges::max(class_weights_);
    for (float& weight : class_weights_) weight = std::sqrt(most / (weight + most / 100));
    for (std::size_t row = 0; row < problem_.size(); ++row)
      problem_.weights[row] *= class_weights_[problem_.targets.classes[row]];
  }

  Model model_of(const Booster& booster, std::size_t trees) {
    Model model = blank_;
    model.prior_ = booster.prior();
    model.trees_ = PackedTrees(std::span(booster.trees()).first(std::min(trees, booster.trees().size())));
    if (columns_.empty())
      columns_ = foremost_of(problem_, booster.importance(), problem_.targets.discrete() ? 32 : 64, 0.95F);
    return model;
  }

  void add_network(Model& model, const Rows& taught) const {
    model.columns_ = columns_;
    model.network_ = RoundedNetwork(train_network(problem_, taught, columns_, model.prior_, seed_));
  }

  void add_line(Model& model, const Rows& taught) const {
    model.columns_ = columns_;
    model.line_ = ridge_regression(problem_, taught, columns_);
  }

  Model mixed(Model model) const {
    model.line_share_ = blank_.line_share_;
    model.trees_share_ = blank_.trees_share_;
    model.network_share_ = blank_.network_share_;
    if (model.trees_share_ == 0) model.trees_ = {};
    if (model.network_share_ == 0) model.network_ = {};
    for (std::size_t part = 0; part < class_weights_.size(); ++part)
      model.prior_[part] -= std::log(class_weights_[part]);
    return model;
  }

  /// The held-out loss after each stage, until it stops falling.
  std::vector<double> boost(Booster& booster, const Rows& checked) const {
    std::vector<double> losses{booster.loss(checked)};
    for (std::size_t best = 0; losses.size() <= std::min(most_stages(), best + patience) &&
                               losses[best] > negligible_loss * losses[0];) {
      const bool grew = booster.add_stage(rows_a_stage);
      losses.push_back(booster.loss(checked));
      if (losses.back() < 0.997 * losses[best]) best = losses.size() - 1;
      if (!grew) break;
    }
    return losses;
  }

  std::size_t most_stages() const { return std::clamp<std::size_t>(600 / problem_.targets.width, 4, 30); }

  /// The first one settles how much regularisation is needed: a lot, unless a little does clearly better.
  Model trial(const Rows& taught, const Rows& checked) {
    auto booster = std::make_unique<Booster>(problem_, bins_, taught, seed_, regularisation_);
    std::vector<double> losses = boost(*booster, checked);
    if (checks_.empty() && std::ranges::min(losses) > 5 * negligible_loss * losses[0]) {
      const Regularisation firm{.l2 = 20,
                                .min_leaf = 20,
                                .standing_power = 2,
                                .features = foremost_of(problem_, booster->importance(), 20, 0)};
      auto regularised = std::make_unique<Booster>(problem_, bins_, taught, seed_, firm);
      std::vector<double> its_losses = boost(*regularised, checked);
      if (std::ranges::min(its_losses) < (1 + 0.1 * novelty_) * std::ranges::min(losses)) {
        regularisation_ = firm;
        booster = std::move(regularised);
        losses = std::move(its_losses);
      }
    }
    const std::size_t best = std::ranges::min_element(losses) - losses.begin();
    curve_.resize(most_stages() + 1);
    // Each stage slows every decision, so it is charged for. An amount needs its precision, and is charged
    // less.
    const bool discrete = problem_.targets.discrete();
    const double charge = discrete ? 0.01 : 0.002;
    for (std::size_t stage = 0; stage < curve_.size(); ++stage)
      curve_[stage] += losses[std::min(stage, losses.size() - 1)] * (1 + charge * static_cast<double>(stage));

    Model model = model_of(*booster, best * Booster::trees_a_stage);
    // A network is tried only if the trees leave enough of the loss, and only while it earns its place.
    const bool promising =
        checks_.empty() ? losses[best] > (discrete ? 0.2 : 0.03) * losses[0] : blank_.network_share_ > 0;
    const bool with_network = promising && taught.size() >= fewest_rows_for_a_network;
    if (with_network) add_network(model, taught);
    networks_ = with_network;
    if (!discrete) add_line(model, taught);
    check(model, checked);
    mix();
    return model;
  }

  void check(const Model& model, const Rows& checked) {
    const auto commonest =
        static_cast<std::uint32_t>(std::ranges::max_element(model.prior_) - model.prior_.begin());
    const Values zeros(model.prior_.size());
    Model::Scratch scratch;
    for (std::size_t at = 0; at < checked.size(); at += stride_for(checked.size(), rows_a_stage)) {
      const std::uint32_t row = checked[at];
      Check& check = checks_.emplace_back(Check{row, model.prior_, zeros, zeros, zeros});
      problem_.add_start(row, check.prior);
      Matrix room(2, zeros.size());
      starting_loss_ += problem_.weights[row] * problem_.targets.loss(check.prior, row, room[0], room[1]);
      model.add_trees(problem_.inputs[row], 1, scratch.keys, check.trees);
      if (networks_) model.add_network(problem_.inputs[row], 1, scratch.inputs, check.network);
      model.add_line(problem_.inputs[row], 1, check.line);
      checked_weight_ += problem_.weights[row];
      telling_checks_ += !problem_.targets.discrete() || problem_.targets.classes[row] != commonest ? 1 : 0;
    }
  }

  /// Sets the shares, and returns the loss with them.
  double mix() {
    Values scores(problem_.targets.width);
    Values slope = scores;
    Values curvature = scores;
    double least = std::numeric_limits<double>::infinity();
    const auto try_shares = [&](float network, float line, double needed) {
      const float trees = std::max(0.0F, 1 - network - line);
      double loss = 0;
      for (const Check& check : checks_) {
        for (std::size_t part = 0; part < scores.size(); ++part)
          scores[part] = check.prior[part] + trees * check.trees[part] + network * check.network[part] +
                         line * check.line[part];
        loss += problem_.weights[check.row] * problem_.targets.loss(scores, check.row, slope, curvature);
      }
      if (loss < needed * least)
        std::tie(least, blank_.trees_share_, blank_.network_share_, blank_.line_share_) =
            std::tie(loss, trees, network, line);
    };
    for (const float share : {0.0F, 0.3F, 0.5F, 0.7F, 1.0F}) {
      // Trees keep a say in choices, since only they learn a rare one that no held-out fold shows.
      if ((share > 0 && !networks_) || (share == 1 && problem_.targets.discrete())) break;
      try_shares(share, 0, blank_.network_share_ == 0 ? 0.99 : 1);
    }
    const bool lines = !problem_.targets.discrete();
    const float network = blank_.network_share_;
    for (const float share : {0.25F, 0.5F, 0.75F, 1.0F})
      if (lines) try_shares((1 - share) * network, share, 1);
    // Among mixes that do about as well, the even one holds up best once the clone is off the teacher's path.
    const float even = 1.0F / static_cast<float>(1 + int{networks_} + int{lines});
    try_shares(networks_ ? even : 0, lines ? even : 0, 1 + 0.03 * novelty_);
    return least;
  }

  Problem problem_;
  std::uint64_t seed_;
  Bins bins_;
  Model blank_;  ///< With what all the models share.
  Regularisation regularisation_;
  Values class_weights_;
  Rows columns_;
  bool networks_ = false;
  /// A plainer model may do worse on held-out rows, as far as it will be asked about other values.
  double novelty_ = 0;
  std::vector<double> curve_;  ///< The held-out loss after each count of stages.
  std::vector<Check> checks_;
  double checked_weight_ = 0;
  double starting_loss_ = 0;
  std::size_t telling_checks_ = 0;
};

Learned learn_model(const Problem& problem, int folds, std::uint64_t seed, std::optional<double> needed) {
  Random random(seed);
  const std::size_t affordable = std::clamp<std::size_t>(20'000'000 / problem.features(), 2000, most_rows);
  const Problem some = thinned(problem, affordable, random);
  Learned boosted = CrossValidation(some, seed, Bins::Grain::fine).learn(folds, needed);
  if (count_rare_rows(some) == 0) return boosted;
  // A few rare actions are too few to check by, so a freer model must show a clean rule by doing far better.
  const auto plainer_of = [&](const Learned& plain, const Learned& freer, double share) {
    return brier_score(some, freer) < share * brier_score(some, plain) ? freer : plain;
  };
  const Learned bagged = boosted.by_bagging(some, seed);
  // The standing is less than this only for a handful of actions, and grows with their number.
  if (some.standing >= 0.4F) return plainer_of(bagged, boosted, 0.6);
  return plainer_of(boosted.by_line(thinned(some, 2000, random)), bagged, 0.6 + some.standing);
}

Learned Learned::by(const Problem& problem, const std::function<void(const Rows&, Model&)>& method) const {
  const auto without = [&](int fold) {
    Model model;
    model.prior_.resize(problem.targets.width);
    method(problem.rows_where([&](int own) { return own != fold; }), model);
    return model;
  };
  Learned learned{without(fold_count), {}, loss, starting_loss};
  for (int fold = 0; fold < fold_count; ++fold) {
    if (trials[fold]) learned.trials[fold] = without(fold);
  }
  return learned;
}

Learned Learned::by_bagging(const Problem& problem, std::uint64_t seed) const {
  const Bins bins(problem);
  return by(problem, [&](const Rows& taught, Model& model) {
    model.bagged_ = true;
    model.trees_ = PackedTrees(bagged_trees(problem, bins, taught, seed));
  });
}

Learned Learned::by_line(const Problem& problem) const {
  return by(problem, [&](const Rows& taught, Model& model) {
    model.columns_ = indices_below(problem.foremost);
    model.line_ = rare_act_line(problem, taught);
    model.line_share_ = 1;
  });
}

Model Model::sketch(const Problem& problem, std::uint64_t seed) {
  Random random(seed);
  return CrossValidation(thinned(problem, 3000, random), seed, Bins::Grain::coarse).boosted(4);
}

}  // namespace understudy::learner
