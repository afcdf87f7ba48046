// Tuning with no game: the scores are fitted to how much better than expected each recorded choice turned
// out.
#include "learner/choose/decider.hpp"
#include "neural/training/networks.hpp"
#include "neural/training/rollout.hpp"
#include "neural/tune.hpp"

namespace understudy {
namespace neural {
namespace {

using learner::Candidate;
using learner::Voting;

constexpr std::size_t critic_units = 64;
constexpr int critic_rounds = 3;
constexpr std::size_t fewest_rows = 50;
/// The score, and the nudge in tolerances, for a choice that was one standard deviation better.
constexpr float score_for_an_advantage = 8;
constexpr float nudge_for_an_advantage = 2;

/// Rows to train on, and rows from other episodes that say when to stop.
using Split = std::array<Experience, 2>;

std::size_t side_of(std::size_t episode) {
  return episode % learner::fold_count == 1 ? 1 : 0;
}

/// The candidate that comes nearest to what was done, if any is the same action or of the same kind.
const Candidate* recorded_among(const Voting& voting, const learner::Skill& skill, const Actuator& actuator,
                                ValueView done) {
  const Candidate* nearest = nullptr;
  float least = actuator.discrete() ? skill.tolerance : std::numeric_limits<float>::infinity();
  for (const Candidate& candidate : voting.candidates) {
    if (candidate.value == learner::nowhere) continue;
    if (learner::agree(voting.value_of(candidate), done, skill.tolerance)) return &candidate;
    const float gap = learner::distance(voting.value_of(candidate), done);
    if (!(gap < least) || skill.choices[candidate.choice].amount.fixed()) continue;
    least = gap;
    nearest = &candidate;
  }
  return nearest;
}

class OfflineTuner {
 public:
  OfflineTuner(const Policy& policy, const Recording& recording, const TuneOptions& options)
      : now_(policy.read()),
        recording_(recording),
        options_(options),
        tuning_(fresh_tuning(now_.fit, options.seed)) {
    if (recording.schema != policy.schema())
      throw Refusal("the recording has other sensors or actuators than the policy");
    if (const Status fits = recording.check(); !fits) throw Refusal(fits.error().message);
    if (recording.episodes.size() < learner::fold_count)
      throw Refusal("tuning from a recording needs at least five episodes");
    tuning_.goals = options.goals.empty() ? Goals{{"reward", 1}} : options.goals;
    if (tuning_.goals.size() != 1 || !tuning_.goals.contains("reward") ||
        !std::isnormal(tuning_.goals["reward"]))
      throw Refusal("a recording has one reward, so the only goal is 'reward', with a weight other than 0");
    std::vector<std::uint32_t> order;
    Values row;
    for (const Episode& episode : recording.episodes) {
      for (const Sample& sample : episode.samples) {
        now_.fit.layout().extract_plain(sample.situation, row, order);
        features_.append(row);
      }
    }
  }

  Tuning finish() {
    const std::vector<Values> advantages = judge_samples();
    std::vector<Split> offers = offers_with(advantages);
    parallel_for(offers.size(), options_.threads,
                 [&](std::size_t at) { fit_scores(tuning_.parts[at].network, offers[at]); });
    return tuning_;
  }

 private:
  /// For each episode, its samples' advantages in standard deviations.
  std::vector<Values> judge_samples() const {
    Network critic = fresh_network({features_.columns(), critic_units}, options_.seed);
    scale_inputs(critic, features_, {});
    float value_scale = 0;
    for (int round = 0;; ++round) {
      Split values{Experience(critic, 1), Experience(critic, 1)};
      std::vector<Values> advantages;
      Values all;
      for (std::size_t row = 0; const Episode& episode : recording_.episodes) {
        std::vector<Gae::Moment> moments;
        double earned = 0;
        for (const Sample& sample : episode.samples) {
          moments.push_back({0, earned, value_scale * estimate(critic, features_[row + moments.size()])});
          earned += std::copysign(1.0, tuning_.goals.at("reward")) * sample.reward;
        }
        const float after =
            episode.ending == Ending::terminated || moments.empty() ? 0 : moments.back().value;
        Experience& side = values[side_of(advantages.size())];
        const Values& own = advantages.emplace_back(
            Gae{options_.regimen.discount, options_.regimen.trust}.advantages(moments, earned, after));
        for (std::size_t at = 0; at < own.size(); ++at)
          side.add(features_[row++], sole_option(), moments[at].value + own[at]);
        all.insert(all.end(), own.begin(), own.end());
      }
      if (round == 0) value_scale = learner::length_of(all) / std::sqrt(static_cast<float>(all.size()));
      if (!std::isnormal(value_scale))
        throw Refusal("the recording holds no rewards, or ones too large to add up");
      if (round == critic_rounds) {
        standardise(all);
        for (auto next = all.begin(); Values& own : advantages) {
          std::copy_n(std::exchange(next, next + std::ssize(own)), own.size(), own.begin());
        }
        return advantages;
      }
      for (Experience& side : values) {
        for (float& value : side.targets) value /= value_scale;
      }
      train_until_overfit(critic, values[0], values[1], {.seed = options_.seed});
    }
  }

  std::vector<Split> offers_with(const std::vector<Values>& advantages) const {
    std::vector<Split> offers;
    offers.reserve(tuning_.parts.size());
    for (const Tuning::Part& part : tuning_.parts)
      offers.push_back({Experience(part.network, 1), Experience(part.network, 1)});
    learner::Decider decider;
    for (std::size_t episode = 0; episode < advantages.size(); ++episode) {
      decider.reset(episode);
      for (std::size_t at = 0; at < advantages[episode].size(); ++at) {
        const Sample& sample = recording_.episodes[episode].samples[at];
        decider.decide(now_.fit, now_.tail, sample.situation);
        for (std::size_t actuator = 0; actuator < offers.size(); ++actuator)
          add_offer(decider, actuator, sample, advantages[episode][at], offers[actuator][side_of(episode)]);
      }
    }
    return offers;
  }

  void add_offer(const learner::Decider& decider, std::size_t index, const Sample& sample, float advantage,
                 Experience& offers) const {
    const learner::Skill& skill = now_.fit.skills[index];
    const Actuator& actuator = recording_.schema.actuators()[index];
    const Voting& voting = decider.workings()[index].voting;
    if (!decider.workings()[index].decided ||
        learner::any_in_use(recording_.schema, skill.rivals, sample.action))
      return;
    const Candidate* done = recorded_among(voting, skill, actuator, actuator.in(sample.action));
    if (done == nullptr) return;
    Offer offer;
    add_option(tuning_.parts[index], skill, {now_.fit.perception, actuator, sample.situation}, voting,
               {.candidate = static_cast<std::uint32_t>(done - voting.candidates.data())}, offer);
    const learner::Skill::Choice& choice = skill.choices[done->choice];
    if (!choice.amount.fixed()) {
      // Strays that paid point the way to nudge.
      const learner::FrameTransform transform(now_.fit.layout(), actuator, sample.situation);
      Values usual(actuator.size);
      offer.amount.resize(actuator.size);
      transform.to_offset(choice.frame, done->entity, voting.value_of(*done), usual);
      transform.to_offset(choice.frame, done->entity, actuator.in(sample.action), offer.amount);
      for (std::size_t part = 0; part < usual.size(); ++part)
        offer.amount[part] =
            advantage * std::clamp(2 * (offer.amount[part] - usual[part]) / skill.tolerance, -1.0F, 1.0F);
    }
    offers.add(decider.percept().features, offer, advantage);
  }

  void fit_scores(Network& network, const Split& offers) const {
    if (offers[0].size() < fewest_rows || offers[1].size() == 0) return;
    scale_inputs(network, features_, offers[0]);
    train_until_overfit(
        network, offers[0], offers[1],
        {.batch = std::clamp<std::size_t>(offers[0].size() / 50, 16, 256), .seed = options_.seed});
    for (std::size_t row = 0; row < network.output_biases.size(); ++row) {
      const bool scores = row % network.outputs_a_slot() <= network.trait_scales.size();
      const float gain = scores ? score_for_an_advantage : nudge_for_an_advantage;
      network.output_biases[row] *= gain;
      for (float& weight : network.outputs[row]) weight *= gain;
    }
  }

  Policy::Reading now_;
  const Recording& recording_;
  const TuneOptions& options_;
  Tuning tuning_;
  Matrix features_{0, now_.fit.layout().size()};  ///< Of every sample.
};

}  // namespace
}  // namespace neural

Result<Policy> tune(const Policy& policy, const Recording& rewarded, const TuneOptions& options) {
  return neural::attempt([&] {
    return policy.with_tuning(
        std::make_shared<const Tuning>(neural::OfflineTuner(policy, rewarded, options).finish()));
  });
}

}  // namespace understudy
