#pragma once

#include <cstdint>
#include <memory>

#include "core/situation.hpp"

namespace understudy {

struct Decision {
  Action action;      ///< At rest if the situation was refused.
  float quality = 0;  ///< The chance, 0 to 1, that the teacher would have done the same.
  Status status;
  /// If it moves by roll-outs: how far the teacher would be expected to be from here by now.
  float miss = absent;
};

/// Turns situations into actions for one agent: a policy, a baseline or an outside program.
class Driver {
 public:
  virtual ~Driver() = default;

  virtual const Schema& schema() const = 0;
  /// Starts an episode.
  virtual void reset(std::uint64_t seed) = 0;
  /// The decision stays valid until the next call.
  virtual const Decision& decide(const Situation& situation) = 0;
  /// From -1 to 1. A driver that is not a policy has only 0.
  virtual Status set_difficulty(float difficulty) {
    return difficulty == 0 ? Status{} : Error{"only a policy has a difficulty other than 0"};
  }
  /// A driver in the same state, so that a world can be copied.
  virtual std::unique_ptr<Driver> clone() const = 0;
};

}  // namespace understudy
