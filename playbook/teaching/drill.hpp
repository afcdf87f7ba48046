#pragma once

#include "engine/world.hpp"

namespace understudy {

/// One situation, to be played again and again.
struct Drill {
  World start;
  PlayerId player = 0;
  double seconds = 6;
  double variation = 0.7;  ///< Metres by which each player's place differs from one try to the next.

  /// The start, with everyone a little moved and with other luck. Whoever is on the ball stays on it.
  World attempt(Random& random) const;
};

}  // namespace understudy
