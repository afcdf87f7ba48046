#pragma once

#include <algorithm>
#include <span>

#include "datasets/tracking.hpp"

namespace understudy::bench {

inline double percentile(std::vector<double> values, double percent) {
  std::ranges::sort(values);
  return values.empty() ? NAN : values[std::lround(percent / 100 * static_cast<double>(values.size() - 1))];
}

/// Prints the movement of each position, as games/football/body.cpp holds it.
void fit_bodies(std::span<const Tracking> plays);
// These print what games/football/fitted.hpp holds.
void fit_tackles(std::span<const Tracking> plays);
/// With a few figures to judge a passing game by.
void fit_passing(std::string_view title, std::span<const Tracking> plays);

}  // namespace understudy::bench
