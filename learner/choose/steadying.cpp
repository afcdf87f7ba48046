#include "learner/choose/problems.hpp"
#include "learner/choose/training.hpp"
#include "learner/label/echoes.hpp"
#include "learner/score/boosting.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t most_steadying_rows = 6000;
constexpr std::size_t most_steadying_checks = 3000;

/// By the trials' squared misses on the instances that they did not see.
float best_share(const Dataset& data, Trained& trained) {
  constexpr std::array shares{0.0F, 0.5F, 1.0F};
  std::array<double, shares.size()> errors{};
  Voting voting;
  const std::vector<Trail> trails = trails_of(data);
  const std::size_t stride =
      stride_for(trails.size() * trained.trials.size() / fold_count, most_steadying_checks);
  for (std::size_t index = 0; index < trails.size(); index += stride) {
    Skill* const trial = trained.trial_for(data.fold(index));
    if (trial == nullptr || data.choices[data.items[index].choice] != trial->steadying.frame) continue;
    const Query query = query_of(data, index, &trails[index]);
    trial->list(query, voting);
    if (!trial->choose(query, voting)) continue;
    for (std::size_t at = 0; at < shares.size(); ++at) {
      trial->steadying.share = shares[at];
      Candidate candidate = voting.winner();
      candidate.value = nowhere;
      trial->work_out(query, candidate, voting);
      const float miss = distance(voting.value_of(candidate), data.actuator.in(data.example(index).action));
      if (!std::isnan(miss)) errors[at] += miss * miss;
    }
  }
  errors[0] *= 0.85;  // A plane sees few features, so it must do clearly better.
  return shares[std::ranges::min_element(errors) - errors.begin()];
}

}  // namespace

void learn_steadying(const Dataset& data, std::uint64_t seed, Trained& trained) {
  const auto free = std::ranges::find_if(trained.skill.choices, [](const Skill::Choice& choice) {
    return !choice.amount.model.empty() && choice.scorer.empty();
  });
  if (free == trained.skill.choices.end() || data.actuator.turn() != 0 || data.passing()) return;
  const Dataset own = data.where([&](std::size_t index) {
    return data.choices[data.items[index].choice] == free->frame && !std::isnan(data.offsets[index][0]);
  });
  const Amount range(own.offsets, own.tolerance, 0);
  if (range.fixed()) return;

  Random random(seed);
  const Problem whole = own.measuring();
  Problem problem = thinned(whole, most_steadying_rows, random);
  std::ranges::set_union(echoes_in(own, whole, seed), data.examples.perception().past_features(),
                         std::back_inserter(problem.ignored));
  const Metric metric = Metric::of(importance_of(problem, seed, 2), data.examples.spreads());
  for (int fold = 0; fold < std::ssize(trained.trials); ++fold) {
    const Problem taught = problem.subset(problem.rows_where([&](int other) { return other != fold; }));
    trained.trials[fold].steadying = {{metric, taught}, free->frame, range};
  }
  const float share = best_share(data, trained);
  for (Skill& trial : trained.trials) {
    trial.steadying.share = share;
    if (share == 0) trial.steadying = {};
  }
  if (share > 0) trained.skill.steadying = {{metric, problem}, free->frame, range, share};
}

}  // namespace understudy::learner
