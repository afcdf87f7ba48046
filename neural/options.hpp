#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "core/environment.hpp"

namespace understudy {

/// The settings of PPO. The defaults suit a team game that decides ten times a second.
struct PpoOptions {
  std::size_t decisions_a_round = 40'000;
  std::size_t lanes = 8;  ///< Environments that share a round. The result does not depend on the threads.
  std::size_t epochs = 2;
  std::size_t batches = 24;  ///< In an epoch.
  double rate = 1e-3;        ///< It falls to nothing by the end.
  float discount = 0.99F;
  float trust = 0.9F;        ///< In what followed a decision, as against the critic: GAE's lambda.
  double kl_penalty = 0.08;  ///< The penalty for leaving the clone, for each nat, in standard advantages.
};

struct TuneOptions {
  Goals goals;         ///< If empty, the game's first reward.
  double minutes = 2;  ///< By the clock, counting the runs that it resumes.
  /// Trains for this many decisions instead, which gives the same result on every run.
  std::optional<std::uint64_t> decisions;
  std::uint64_t seed = 1;
  unsigned threads = 0;  ///< 0 uses every core.
  PpoOptions regimen;

  /// Replaced after each good round, and resumed from if it is there. It is the caller's to delete.
  std::filesystem::path checkpoint;
  std::string setting;  ///< Whatever else tells this run from another, such as its opponents' names.
  /// Told every round so far, and the share that is done. To stop, it may throw.
  std::function<void(std::span<const TuningRound>, double done)> report;
};

}  // namespace understudy
