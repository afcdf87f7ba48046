#pragma once

#include <cstdint>

#include "core/episode.hpp"
#include "core/situation.hpp"

namespace understudy {

/// A game as one agent meets it, a decision at a time.
class Environment {
 public:
  struct Step {
    float reward = 0;
    Ending ending = Ending::unfinished;
  };

  virtual ~Environment() = default;

  virtual void reset(std::uint64_t seed) = 0;
  virtual const Situation& situation() const = 0;
  virtual Step step(const Action& action) = 0;
};

}  // namespace understudy
