#pragma once

#include "core/cloned.hpp"
#include "core/driver.hpp"
#include "core/environment.hpp"
#include "neural/options.hpp"

// What a policy is compared with: plain networks, one for each actuator. They see the schema's features, with
// every list, and aim points relative to the agent.
namespace understudy {

/// The recording's schema, in which a list of `nearest = 0` gives features too, for up to 16 entities. The
/// learner reads such a list by scoring its entities, and a baseline that cannot would be blind to it.
Schema with_every_list_seen(const Recording& recording);

struct CloningOptions {
  std::size_t units = 128;                ///< In each of two layers: a multiple of 32, up to 256.
  std::vector<double> rates{3e-3, 1e-3};  ///< Each is tried, and the best on held-out episodes is kept.
  std::uint64_t seed = 1;
  unsigned threads = 0;
};

/// Behaviour cloning, on the teacher's samples and their mirror images. Training stops when held-out episodes
/// stop gaining, and on those each actuator is set to rest as often as the teacher's did.
Result<Cloned<Driver>> clone_with_network(const Recording& recording, const CloningOptions& options = {});

struct FromScratch {
  Cloned<Driver> driver;  ///< It takes its likeliest action.
  std::vector<TuningRound> rounds;
};

/// PPO with no teaching. It takes only the schema and the range of each actuator from `examples`, which may
/// have no episodes.
Result<FromScratch> train_from_scratch(const Recording& examples, const MakeEnvironment& make,
                                       TuneOptions options);

}  // namespace understudy
