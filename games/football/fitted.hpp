#pragma once

#include <algorithm>
#include <cmath>

#include "common/geometry.hpp"

// The passing game as it was in the one tracked game of the 2019 Big Data Bowl. `./dev bench football` fits
// these, and prints them.
namespace understudy::football::fitted {

/// More room than this, in yards, does a receiver no further good.
inline constexpr double ample_separation = 6;

/// By the catch's depth past the line, and the nearest defender's distance from the receiver, in metres.
inline double completion_chance(double depth, double separation) {
  constexpr double base = -0.57;
  constexpr double a_yard_deeper = -0.05;
  constexpr double a_yard_more_room = 0.63;
  const double odds = base + a_yard_deeper * depth / metres_per_yard +
                      a_yard_more_room * std::min(separation / metres_per_yard, ample_separation);
  return 1 / (1 + std::exp(-odds));
}

// Seconds from the snap: one pass in twenty is gone by the first, and all but one in ten by the second.
inline constexpr double earliest_throw = 1.7;
inline constexpr double latest_throw = 4.6;

/// The room that a passer waits for. With this, he takes as long over random routes as the real ones did.
inline constexpr double open_by = 2 * metres_per_yard;

/// Of the dropbacks on which a rusher gets near the passer, the share that end in a sack.
inline constexpr double sacked_under_pressure = 0.24;

/// Of the defenders who get within reach of a runner, the share who stop him.
inline constexpr double tackles_that_hold = 0.76;

/// Once a tackler is within reach, the runner gains as much as this long at his speed would give him.
inline constexpr double falling_seconds = 0.56;

}  // namespace understudy::football::fitted
