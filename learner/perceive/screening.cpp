#include "learner/perceive/screening.hpp"

#include <numeric>

#include "learner/score/boosting.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t screening_stages = 4;
constexpr std::size_t relations_a_problem = 16;
constexpr std::size_t recollections_a_problem = 8;
constexpr float standing_of_a_candidate = 0.8F;
constexpr std::size_t most_framed = 12;
constexpr float least_share = 0.005F;
/// Among hundreds of candidates some fit a few rows by chance, so each that is kept needs this many.
constexpr std::size_t rows_a_candidate = 40;

/// The least loss of quick trees on two folds that they did not see, and each feature's importance to them.
std::pair<double, Values> held_out_trial(Problem problem, std::uint64_t seed) {
  const Rows taught = problem.rows_where([](int fold) { return fold >= 2; });
  const Rows checked = problem.rows_where([](int fold) { return fold < 2; });
  if (taught.empty() || checked.empty()) return {};
  standardise(problem.targets);
  const Bins bins(problem, Bins::Grain::coarse);
  Booster booster(problem, bins, taught, seed);
  double least = booster.loss(checked);
  for (std::size_t stage = 0; stage < screening_stages; ++stage) {
    booster.add_stage(1500);
    least = std::min(least, booster.loss(checked));
  }
  return {least, booster.importance()};
}

/// Leaves only the greatest few above 0.
void keep_greatest(Values& shares, std::size_t count) {
  const Rows order = top_k(indices_below(shares.size()), shares, shares.size());
  for (std::size_t rank = count; rank < order.size(); ++rank) shares[order[rank]] = 0;
}

}  // namespace

Screening::Screening(const Examples& examples, const Described<Relation>& more, std::uint64_t seed)
    : examples_(examples),
      seed_(seed),
      relations_(candidate_relations(examples)),
      recollections_(candidate_recollections(examples)) {
  relations_.insert(relations_.end(), more.begin(), more.end());
}

Values Screening::weigh(const Problem& whole, std::size_t candidates, std::size_t wanted,
                        const auto& fill) const {
  wanted = std::min(wanted, whole.size() / rows_a_candidate);
  if (wanted == 0 || candidates == 0) return {};
  Random random(seed_);
  Problem problem = thinned(whole, 1500 * screening_stages, random);
  const std::size_t given = problem.features();
  Matrix widened(problem.size(), given + candidates);
  for (std::size_t row = 0; row < problem.size(); ++row) {
    std::ranges::copy(problem.inputs[row], widened[row].begin());
    fill(problem.sources[row], widened[row].subspan(given));
  }
  fill_absent(widened);
  const double mean_weight = std::accumulate(problem.weights.begin(), problem.weights.end(), 0.0) /
                             static_cast<double>(problem.size());
  const double without = held_out_trial(problem, seed_).first;
  problem.own(std::move(widened));
  problem.foremost = static_cast<std::uint32_t>(given);
  problem.standing = standing_of_a_candidate;
  auto [with, shares] = held_out_trial(problem, seed_);
  // The fewer the telling rows, the more the loss varies by chance.
  const double telling =
      problem.targets.discrete() ? without / mean_weight : static_cast<double>(problem.size()) / 10;
  if (!(with < (1 - 0.02 - 1.5 / std::sqrt(telling)) * without)) return {};
  shares.erase(shares.begin(), shares.begin() + static_cast<std::ptrdiff_t>(given));
  for (float& share : shares) share = share > least_share ? share : 0;
  keep_greatest(shares, wanted);
  return shares;
}

Screening::Verdict Screening::try_relations(const Problem& problem) const {
  const Perception& perception = examples_.perception();
  const auto fill = [&](std::uint32_t example, std::span<float> values) {
    Surroundings around(perception.schema(), perception.second_axis(), examples_[example].situation);
    std::ranges::transform(relations_, values.begin(),
                           [&](const auto& candidate) { return candidate.first.in(around); });
  };
  return {.relations = weigh(problem, relations_.size(), relations_a_problem, fill)};
}

Screening::Verdict Screening::try_recollections(const Problem& problem) const {
  const auto longest = static_cast<std::uint32_t>(30 * examples_.beat());
  std::vector<Trace> traces(recollections_.size());
  Values latest(traces.size());
  std::uint32_t next = 0;
  const auto fill = [&](std::uint32_t example, std::span<float> values) {
    for (std::uint32_t row = std::max(next, example - std::min(example, longest)); row <= example;
         next = ++row) {
      if (row != next || !examples_[row].continues) std::ranges::fill(traces, Trace{});
      for (std::size_t at = 0; at < traces.size(); ++at)
        latest[at] = recollections_[at].first.advance(
            traces[at], examples_.layout(), examples_[row].situation, examples_.last_action(row), 1);
    }
    std::ranges::copy(latest, values.begin());
  };
  return {.recollections = weigh(problem, traces.size(), recollections_a_problem, fill)};
}

void Screening::keep(const std::vector<Verdict>& verdicts, Perception& perception) const {
  // Quick trees gain little from an angle's frame, but no distance between situations is right without it.
  Values framed(relations_.size());
  for (std::size_t at = 0, count = 0; at < framed.size() && count < most_framed; ++at) {
    const Relation& relation = relations_[at].first;
    const bool part =
        relation.measure == Relation::Measure::along || relation.measure == Relation::Measure::across;
    if (!part || relation.heading.turn + relation.to.turn == 0) continue;
    framed[at] = 1;
    ++count;
  }
  const auto keep_of = [&](const auto& candidates, Values shares, Values Verdict::* member,
                           std::size_t most) {
    for (const Verdict& verdict : verdicts)
      add_to(std::span(shares).first((verdict.*member).size()), verdict.*member);
    keep_greatest(shares, most);
    for (std::size_t at = 0; at < shares.size(); ++at) {
      if (shares[at] > 0) perception.add(candidates[at].first, candidates[at].second);
    }
  };
  keep_of(relations_, framed, &Verdict::relations, most_relations);
  keep_of(recollections_, Values(recollections_.size()), &Verdict::recollections, most_recollections);
}

}  // namespace understudy::learner
