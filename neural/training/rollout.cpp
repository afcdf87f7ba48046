#include "neural/training/rollout.hpp"

#include <map>
#include <sstream>

#include "neural/training/networks.hpp"

namespace understudy::neural {
namespace {

constexpr std::size_t longest_episode = 50'000;
constexpr std::size_t most_empty_episodes = 100;
/// Sums of larger ones would overflow a float's square.
constexpr float greatest_reward = 1e9F;

std::string text_of(float number) {
  return (std::ostringstream() << number).str();
}

/// One episode, as it is played.
class EpisodeCollector {
 public:
  EpisodeCollector(const Collector& collector, Environment& environment, Random& random, Rollout& rollout)
      : collector_(collector), environment_(environment), random_(random), rollout_(rollout) {}

  void play() {
    const Environment::Step* step = &environment_.reset(random_.next());
    while (step->ending == Ending::unfinished && moments_.size() < longest_episode) {
      step = &environment_.step(decide(*step));
      collect(step->rewards);
    }
    ++rollout_.episodes;
    if (Values style = environment_.style(); !style.empty()) rollout_.styles.push_back(std::move(style));
    rollout_.decisions += moments_.size();
    rollout_.reward += earned_;
    rollout_.squared_reward += earned_ * earned_;
    if (moments_.empty() || !collector_.critic) return;
    const Values advantages = collector_.gae.advantages(moments_, earned_, value_after(*step));
    const std::span values = std::span(rollout_.situations.targets).last(moments_.size());
    for (std::size_t at = 0; at < values.size(); ++at) values[at] = moments_[at].value + advantages[at];
    for (const Choice& choice : choices_)
      rollout_.offers[choice.actuator].targets[choice.row] = advantages[choice.moment];
  }

 private:
  struct Choice {
    std::size_t actuator, row, moment;
  };

  [[noreturn]] void fail(const std::string& cause) const {
    throw Refusal("after decision " + std::to_string(moments_.size()) + " of an episode, " + cause);
  }

  const Action& decide(const Environment::Step& step) {
    std::unique_ptr<Driver>& driver = agents_[step.agent];
    if (!driver || step.fresh) (driver = collector_.explorer.clone())->reset(random_.next());
    const Decision& decision = driver->decide(step.situation);
    if (!decision.status) fail(decision.status.error().message);
    moments_.push_back({step.agent, earned_});
    if (collector_.critic) note(static_cast<const Explorer&>(*driver));
    return decision.action;
  }

  void note(const Explorer& explorer) {
    for (std::size_t actuator = 0; actuator < rollout_.offers.size(); ++actuator) {
      const Offer& offer = explorer.offer(actuator);
      if (offer.options.empty()) continue;
      choices_.push_back({actuator, rollout_.offers[actuator].size(), moments_.size() - 1});
      rollout_.offers[actuator].add(explorer.features(), offer);
      rollout_.choices += offer.options.size() > 1 ? 1 : 0;
      rollout_.departures += offer.taken > 0 ? 1 : 0;
    }
    rollout_.situations.add(explorer.features(), sole_option());
    moments_.back().value = collector_.critic(explorer.features());
  }

  void collect(const Values& rewards) {
    if (rewards.size() != collector_.weights.size()) {
      fail("the game gave " + std::to_string(rewards.size()) + " rewards, but it names " +
           std::to_string(collector_.weights.size()));
    }
    for (std::size_t at = 0; at < rewards.size(); ++at) {
      if (collector_.weights[at] == 0) continue;
      if (!(std::abs(rewards[at]) <= greatest_reward)) {
        fail("the reward '" + environment_.rewards()[at] + "' was " + text_of(rewards[at]) +
             "; a reward must be a number within a billion of 0");
      }
      earned_ += collector_.weights[at] * rewards[at];
    }
  }

  /// The side shares its rewards, so the last agent's prospects stand for everyone's.
  float value_after(const Environment::Step& last) const {
    if (last.ending == Ending::terminated) return 0;
    const std::unique_ptr<Driver> onlooker = collector_.explorer.clone();
    if (const Status& usable = onlooker->decide(last.situation).status; !usable) fail(usable.error().message);
    return collector_.critic(static_cast<const Explorer&>(*onlooker).features());
  }

  const Collector& collector_;
  Environment& environment_;
  Random& random_;
  Rollout& rollout_;
  std::map<std::size_t, std::unique_ptr<Driver>> agents_;
  std::vector<Gae::Moment> moments_;
  std::vector<Choice> choices_;
  double earned_ = 0;
};

}  // namespace

Values Gae::advantages(std::span<const Moment> moments, double earned, float final_value) const {
  struct Later {
    double earned;
    float value;
    float advantage;
  };
  std::map<std::size_t, Later> by_agent;
  Values all(moments.size());
  for (std::size_t at = moments.size(); at-- > 0;) {
    const Moment& now = moments[at];
    Later& next = by_agent.try_emplace(now.agent, earned, final_value, 0).first->second;
    const float td_error = static_cast<float>(next.earned - now.earned) + discount * next.value - now.value;
    all[at] = td_error + discount * lambda * next.advantage;
    next = {now.earned, now.value, all[at]};
  }
  return all;
}

void Rollout::append(const Rollout& more) {
  situations.append(more.situations);
  for (std::size_t actuator = 0; actuator < offers.size(); ++actuator)
    offers[actuator].append(more.offers[actuator]);
  reward += more.reward;
  squared_reward += more.squared_reward;
  episodes += more.episodes;
  decisions += more.decisions;
  choices += more.choices;
  departures += more.departures;
  styles.insert(styles.end(), more.styles.begin(), more.styles.end());
}

void Collector::play(Environment& environment, std::size_t decisions, Random random, Rollout& rollout) const {
  while (rollout.decisions <= decisions) {
    EpisodeCollector(*this, environment, random, rollout).play();
    if (rollout.episodes > most_empty_episodes + rollout.decisions)
      throw Refusal("episodes keep ending before any agent can decide");
  }
}

}  // namespace understudy::neural
