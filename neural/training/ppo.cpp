#include "neural/training/ppo.hpp"

#include <chrono>

#include "core/archive.hpp"
#include "neural/training/checkpoint.hpp"
#include "neural/training/networks.hpp"

namespace understudy::neural {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t critic_units = 64;
constexpr std::size_t smallest_batch = 64;
/// In nats. PPO's clipping keeps a healthy round's step under a tenth.
constexpr double longest_step = 2;
constexpr std::size_t most_barren_rounds = 10;

class Run {
 public:
  Run(const Actors& actors, Lanes& lanes, const TuneOptions& options)
      : actors_(actors), lanes_(lanes), options_(options), ppo_(options.regimen) {
    state_.run = crc32(
        serialised(actors.identity, actors.layout.schema(), lanes.goals(), options.seed, options.setting));
    for (const Network& network : actors.networks) state_.actors.push_back({network});
    state_.critic.network = fresh_network({actors.layout.size(), critic_units}, options.seed);
    state_.resume(options.checkpoint);
  }

  PpoResult finish() {
    while (done() < 1) {
      try {
        advance();
      } catch (const Refusal& failure) {
        throw Refusal(stopped_by(failure.what()));
      }
      state_.save(options_.checkpoint);
      if (options_.report) options_.report(state_.rounds, std::min(done(), 1.0));
    }
    if (state_.value_scale == 0) throw Refusal(barren());
    return {networks(), state_.rounds};
  }

 private:
  TuningRound last_round() const { return state_.rounds.empty() ? TuningRound{} : state_.rounds.back(); }

  double done() const {
    return options_.decisions
               ? static_cast<double>(last_round().decisions) / static_cast<double>(*options_.decisions)
               : last_round().seconds / 60 / options_.minutes;
  }

  std::vector<Network> networks() const {
    std::vector<Network> all(state_.actors.size());
    std::ranges::transform(state_.actors, all.begin(), &TrainState::network);
    return all;
  }

  std::string stopped_by(const std::string& cause) const {
    const std::size_t good = state_.rounds.size();
    return "tuning stopped in round " + std::to_string(good + 1) + ": " + cause +
           (good == 0 || options_.checkpoint.empty()
                ? ""
                : ". Round " + std::to_string(good) + " is kept in " + options_.checkpoint.string());
  }

  std::string barren() const {
    return "the goals gave no reward in " + std::to_string(last_round().decisions) +
           " decisions, so there is nothing to learn from; choose goals that this policy sometimes meets";
  }

  void advance() {
    const Clock::time_point began = Clock::now();
    Random random(options_.seed, state_.rounds.size());
    Rollout rollout = play(random.next());
    if (state_.value_scale == 0) take_measure(rollout);
    if (state_.value_scale > 0) train(rollout, random.next());
    const double seconds = std::chrono::duration<double>(Clock::now() - began).count();
    state_.rounds.push_back({last_round().decisions + rollout.decisions, last_round().seconds + seconds,
                             static_cast<float>(rollout.reward / static_cast<double>(rollout.episodes)),
                             static_cast<float>(rollout.departures) /
                                 static_cast<float>(std::max<std::size_t>(rollout.choices, 1))});
  }

  Rollout play(std::uint64_t seed) {
    Rollout blank{{state_.critic.network, 1}};
    for (std::size_t actuator = 0; actuator < state_.actors.size(); ++actuator)
      blank.offers.emplace_back(state_.actors[actuator].network, actors_.most_options[actuator]);
    const auto critic = [&](ValueView features) {
      return state_.value_scale * estimate(state_.critic.network, features);
    };
    return lanes_.play(*actors_.explorer(networks()), critic, blank, seed);
  }

  /// Nothing has been trained yet, so the networks' inputs may still be rescaled.
  void take_measure(const Rollout& rollout) {
    state_.value_scale = learner::length_of(rollout.situations.targets) /
                         std::sqrt(static_cast<float>(rollout.situations.size()));
    if (state_.value_scale == 0 && state_.rounds.size() >= most_barren_rounds) throw Refusal(barren());
    const Matrix& features = rollout.situations.features;
    scale_inputs(state_.critic.network, features, rollout.situations);
    for (std::size_t actuator = 0; actuator < state_.actors.size(); ++actuator)
      scale_inputs(state_.actors[actuator].network, features, rollout.offers[actuator]);
  }

  void train(Rollout& rollout, std::uint64_t seed) {
    const auto options_for = [&](const Experience& experience, TrainOptions::Method method) {
      return TrainOptions{method,
                          ppo_.epochs,
                          std::max(smallest_batch, experience.size() / ppo_.batches),
                          ppo_.rate * (1 - done()),
                          seed,
                          ppo_.kl_penalty,
                          method == TrainOptions::Method::ppo && actors_.learns_spreads};
    };
    const auto train_critic = [&] {
      for (float& value : rollout.situations.targets) value /= state_.value_scale;
      loaded<Trainer>().train(state_.critic, rollout.situations,
                              options_for(rollout.situations, TrainOptions::Method::estimate));
      if (!sound_like(state_.critic.network, state_.critic.network))
        diverge("the critic's weights are no longer finite");
    };
    const auto train_actor = [&](std::size_t actuator) {
      Experience& offers = rollout.offers[actuator];
      if (offers.size() < 2) return;
      standardise(offers.targets);
      TrainState& actor = state_.actors[actuator];
      const double step =
          loaded<Trainer>().train(actor, offers, options_for(offers, TrainOptions::Method::ppo));
      if (!(std::abs(step) < longest_step) || !sound_like(actor.network, actor.network))
        diverge("the network for '" + actors_.layout.schema().actuators()[actuator].name +
                "' leapt away in one round");
    };
    parallel_for(1 + state_.actors.size(), options_.threads,
                 [&](std::size_t job) { job == 0 ? train_critic() : train_actor(job - 1); });
  }

  [[noreturn]] static void diverge(const std::string& sign) {
    throw Refusal("training diverged, as " + sign + "; lower the learning rate");
  }

  const Actors& actors_;
  Lanes& lanes_;
  const TuneOptions& options_;
  const PpoOptions& ppo_;
  Checkpoint state_;
};

}  // namespace

PpoResult train_ppo(const Actors& actors, Lanes& lanes, const TuneOptions& options) {
  return Run(actors, lanes, options).finish();
}

}  // namespace understudy::neural
