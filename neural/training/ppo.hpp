#pragma once

#include "learner/perceive/features.hpp"
#include "neural/training/lanes.hpp"

namespace understudy::neural {

/// What PPO improves: a network for each actuator, and a way to drive by them.
struct Actors {
  learner::Features layout;
  std::vector<Network> networks;
  std::vector<std::size_t> most_options;  ///< That each is offered at once.
  std::function<std::unique_ptr<Explorer>(std::vector<Network>)> explorer;
  std::uint64_t identity = 0;  ///< Tells its checkpoints from another's.
  bool learns_spreads = false;
};

struct PpoResult {
  std::vector<Network> networks;
  std::vector<TuningRound> rounds;
};

/// Proximal policy optimisation.
PpoResult train_ppo(const Actors& actors, Lanes& lanes, const TuneOptions& options);

}  // namespace understudy::neural
