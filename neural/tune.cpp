#include "neural/tune.hpp"

#include "learner/choose/decider.hpp"
#include "neural/dial_marks.hpp"
#include "neural/training/networks.hpp"
#include "neural/training/ppo.hpp"

namespace understudy {
namespace neural {
namespace {

/// In tolerances.
constexpr float spread_of_nudges = 0.5F;
/// The rest of the time goes to marking the dial.
constexpr double share_for_training = 0.8;

/// The clone, swayed by a tuning that is still in training.
class SwayedClone final : public Explorer {
 public:
  SwayedClone(const Policy& policy, Tuning tuning, learner::Dial dial)
      : policy_(policy.with_tuning(std::make_shared<const Tuning>(std::move(tuning)))),
        decision_{Action(policy.schema())} {
    decider_.dial = dial;
    decider_.dial.tuning = policy_.tuning().get();
  }

  const Schema& schema() const override { return policy_.schema(); }
  void reset(std::uint64_t seed) override { decider_.reset(seed); }
  std::unique_ptr<Driver> clone() const override { return std::make_unique<SwayedClone>(*this); }
  ValueView features() const override { return decider_.percept().features; }
  const Offer& offer(std::size_t actuator) const override { return decider_.workings()[actuator].offer; }

  const Decision& decide(const Situation& situation) override {
    decision_.status = policy_.check(situation);
    if (!decision_.status) return decision_;
    const Policy::Reading now = policy_.read();
    decision_.quality = decider_.decide(now.fit, now.tail, situation.values());
    decision_.action.assign(decider_.action());
    return decision_;
  }

 private:
  Policy policy_;
  learner::Decider decider_;
  Decision decision_;
};

Tuning with_networks(Tuning tuning, std::vector<Network> networks) {
  for (std::size_t at = 0; at < networks.size(); ++at) tuning.parts[at].network = std::move(networks[at]);
  return tuning;
}

}  // namespace

Tuning fresh_tuning(const learner::Fit& fit, std::uint64_t seed) {
  if (fit.shipped) throw Refusal("a shipped policy cannot be tuned; tune the original, and ship that again");
  if (fit.sources.empty()) throw Refusal("the policy has learned nothing yet; teach it before tuning it");
  Tuning tuning;
  for (const Actuator& actuator : fit.schema().actuators()) {
    std::vector<Tuning::Slot> slots = Tuning::slots_for(fit.skills[tuning.parts.size()]);
    const Shape shape{.features = fit.layout().size(),
                      .slots = slots.size(),
                      .traits = learner::traits_of(fit.layout(), actuator),
                      .amounts = learner::amounts_of(actuator),
                      .spread = spread_of_nudges};
    tuning.parts.push_back({std::move(slots), fresh_network(shape, seed + tuning.parts.size())});
  }
  return tuning;
}

}  // namespace neural

Result<Policy> tune(const Policy& policy, const MakeEnvironment& make, const TuneOptions& options) {
  using namespace neural;
  return attempt([&] {
    const Policy clone = policy.snapshot();
    const Tuning fresh = fresh_tuning(*clone.fit(), options.seed);
    Actors actors{.layout = clone.fit()->layout(), .identity = clone.fit()->fingerprint};
    for (const Tuning::Part& part : fresh.parts) actors.networks.push_back(part.network);
    actors.most_options.assign(fresh.parts.size(), learner::Dial::most_options);
    actors.explorer = [&](std::vector<Network> networks) {
      return std::make_unique<SwayedClone>(clone, with_networks(fresh, std::move(networks)),
                                           learner::Dial{.difficulty = 1, .exploring = true});
    };

    Lanes lanes(make, options);
    TuneOptions training = options;
    training.minutes *= share_for_training;
    training.report = [&](std::span<const TuningRound> rounds, double done) {
      if (options.report) options.report(rounds, done * share_for_training);
    };
    PpoResult result = train_ppo(actors, lanes, training);
    Tuning tuning = with_networks(fresh, std::move(result.networks));
    tuning.goals = lanes.goals();
    tuning.rounds = std::move(result.rounds);

    const auto swayed = [&](Tuning tried, float difficulty) {
      return std::make_unique<SwayedClone>(clone, std::move(tried), learner::Dial{.difficulty = difficulty});
    };
    mark_the_dial(tuning, lanes, swayed, tuning.rounds.back().decisions / 4, options.seed, [&](double done) {
      if (options.report) options.report(tuning.rounds, std::lerp(share_for_training, 1, done));
    });
    return clone.with_tuning(std::make_shared<const Tuning>(std::move(tuning)));
  });
}

}  // namespace understudy
