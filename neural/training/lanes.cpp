#include "neural/training/lanes.hpp"

namespace understudy::neural {
namespace {

constexpr double longest_run = 7 * 24 * 60;

void check(const TuneOptions& options) {
  const auto require = [](bool holds, const char* otherwise) {
    if (!holds) throw Refusal(otherwise);
  };
  const PpoOptions& ppo = options.regimen;
  require(options.minutes > 0 && options.minutes <= longest_run,
          "tuning lasts more than 0 minutes, and at most a week");
  require(options.decisions != 0, "tuning needs at least one decision");
  require(ppo.decisions_a_round >= 100 && ppo.decisions_a_round <= 1'000'000,
          "a round has from 100 to 1000000 decisions");
  require(ppo.lanes >= 1 && ppo.lanes <= 1024, "a round has from 1 to 1024 lanes");
  require(ppo.epochs >= 1 && ppo.batches >= 1, "a round needs an epoch and a batch");
  require(ppo.rate > 0 && std::isfinite(ppo.rate), "the learning rate must be above 0");
  require(ppo.kl_penalty >= 0 && std::isfinite(ppo.kl_penalty), "loyalty must be 0 or more");
  require(ppo.discount > 0 && ppo.discount <= 1 && ppo.trust >= 0 && ppo.trust <= 1,
          "the discount and the trust are from 0 to 1");
}

Values weights_of(const Goals& goals, const std::vector<std::string>& rewards) {
  Values weights(rewards.size());
  for (const auto& [name, weight] : goals) {
    const auto found = std::ranges::find(rewards, name);
    if (found == rewards.end()) {
      std::string cause = "the game has no reward '" + name + "'; choose from ";
      for (const std::string& known : rewards)
        cause.append(&known == rewards.data() ? "" : ", ").append(known);
      throw Refusal(cause);
    }
    if (!(std::abs(weight) <= 1e6))
      throw Refusal("the goal '" + name + "' needs a weight within a million of 0");
    weights[found - rewards.begin()] = weight;
  }
  if (learner::length_of(weights) == 0)
    throw Refusal("every goal has a weight of 0, so there is nothing to tune for");
  return weights;
}

}  // namespace

Lanes::Lanes(const MakeEnvironment& make, const TuneOptions& options)
    : ppo_(options.regimen), threads_(options.threads), goals_(options.goals) {
  check(options);
  loaded<Trainer>();  // So that a missing LibTorch is found before any play.
  while (environments_.size() < ppo_.lanes) environments_.push_back(make());
  const std::vector<std::string> rewards = environments_[0]->rewards();
  if (rewards.empty()) throw Refusal("the game names no reward");
  if (goals_.empty()) goals_[rewards[0]] = 1;
  weights_ = weights_of(goals_, rewards);
}

Rollout Lanes::play(const Explorer& explorer, const Critic& critic, const Rollout& blank,
                    std::uint64_t seed) {
  const Collector collector{explorer, critic, weights_, {ppo_.discount, ppo_.trust}};
  std::vector<Rollout> parts(environments_.size(), blank);
  parallel_for(parts.size(), threads_, [&](std::size_t lane) {
    collector.play(*environments_[lane], ppo_.decisions_a_round / parts.size(), Random(seed, lane),
                   parts[lane]);
  });
  Rollout all = blank;
  for (const Rollout& part : parts) all.append(part);
  return all;
}

}  // namespace understudy::neural
