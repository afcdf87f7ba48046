#pragma once

#include "neural/options.hpp"
#include "neural/training/trainer.hpp"

namespace understudy::neural {

/// A run of PPO between two rounds.
struct Checkpoint {
  std::uint32_t run = 0;  ///< A checksum of what it is training, and toward what.
  std::vector<TrainState> actors;
  TrainState critic;
  float value_scale = 0;  ///< The reward for 1 of the critic's output; 0 until rewards have varied.
  std::vector<TuningRound> rounds;

  /// Goes on from the file, if there is one. Refuses one that is damaged or of another run.
  void resume(const std::filesystem::path& file);
  void save(const std::filesystem::path& file) const;

  friend void fields(auto& io, Checkpoint& c) { io(c.run, c.actors, c.critic, c.value_scale, c.rounds); }
};

/// Whether a network has the sizes of another, and only finite numbers.
bool sound_like(const Network& network, const Network& model);

}  // namespace understudy::neural
