#pragma once

#include "core/random.hpp"
#include "learner/score/network.hpp"

namespace understudy::learner {

/// What a network was offered for one actuator, and what came of it. Reusing one avoids allocation.
struct Offer {
  struct Option {
    std::uint32_t slot = 0;
    float preference = 0;         ///< The logarithm of its odds, before the network adds its score.
    std::uint32_t candidate = 0;  ///< The offerer's own number for it.
  };

  std::vector<Option> options;
  Values traits;  ///< As many for each option as the network takes.
  std::size_t taken = 0;
  Values amount;  ///< Empty if what was taken has none.

  void clear();
  /// Takes the option that is best once `sway` times its score is added. With `random`, it draws by the odds.
  void take(const Network& network, const Network::Activations& activations, float sway, Random* random);
  /// Fills in `sway` times the amount of what was taken. With `random`, it adds the network's noise.
  void measure(const Network& network, const Network::Activations& activations, float sway, Random* random);
};

}  // namespace understudy::learner
