#pragma once

#include "core/driver.hpp"
#include "core/environment.hpp"
#include "neural/training/trainer.hpp"

namespace understudy::neural {

/// A driver that tries things, and shows what each actuator's network was offered.
class Explorer : public Driver {
 public:
  /// Of the last decision.
  virtual ValueView features() const = 0;
  /// Empty if that network had no say in it.
  virtual const Offer& offer(std::size_t actuator) const = 0;
};

/// What a side can expect to earn from a situation on.
using Critic = std::function<float(ValueView features)>;

/// How much better than expected things went after each decision: generalised advantage estimation.
struct Gae {
  struct Moment {
    std::size_t agent = 0;
    double earned = 0;  ///< By the side, before this decision.
    float value = 0;    ///< What the critic expected it to earn from here.
  };

  float discount = 0.99F;  ///< For each of an agent's decisions.
  float lambda = 0.9F;     ///< The trust in what really followed, as against the critic.

  /// For one episode's decisions, given how things stood at its end.
  Values advantages(std::span<const Moment> moments, double earned, float final_value) const;
};

/// What some episodes give to train on.
struct Rollout {
  Experience situations;           ///< With their values in hindsight.
  std::vector<Experience> offers;  ///< For each actuator, with their advantages.
  double reward = 0;
  double squared_reward = 0;  ///< Of each episode, summed.
  std::size_t episodes = 0;
  std::size_t decisions = 0;
  std::size_t choices = 0;
  std::size_t departures = 0;  ///< Choices of anything but the first option.
  std::vector<Values> styles;  ///< Of each episode, if the game tells them.

  void append(const Rollout& more);
};

/// Plays episodes with one state of the networks.
struct Collector {
  const Explorer& explorer;  ///< Each agent gets a clone.
  const Critic& critic;      ///< Without one, only the rewards are kept.
  const Values& weights;     ///< Of each reward.
  Gae gae;

  /// Adds whole episodes until there are this many decisions. An endless one is cut short.
  void play(Environment& environment, std::size_t decisions, Random random, Rollout& rollout) const;
};

}  // namespace understudy::neural
