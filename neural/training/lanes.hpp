#pragma once

#include "neural/options.hpp"
#include "neural/training/rollout.hpp"

namespace understudy::neural {

/// The environments of one run, which play a round side by side.
class Lanes {
 public:
  /// Refuses bad options, and goals that the game does not have.
  Lanes(const MakeEnvironment& make, const TuneOptions& options);

  const Goals& goals() const { return goals_; }
  /// `blank` says what to keep: its Experiences are filled.
  Rollout play(const Explorer& explorer, const Critic& critic, const Rollout& blank, std::uint64_t seed);

 private:
  std::vector<std::unique_ptr<Environment>> environments_;
  PpoOptions ppo_;
  unsigned threads_;
  Goals goals_;
  Values weights_;
};

}  // namespace understudy::neural
