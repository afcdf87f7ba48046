#pragma once

#include <functional>

#include "playbook/editing/trial.hpp"

namespace understudy {

/// About the best that has been timed.
inline constexpr double fastest_forty = 4.2;

/// One number that could be turned to bring a player to a spot.
struct Knob {
  std::string kind;
  double low = 0;
  double high = 0;
  std::optional<double> now;  ///< The value, if there is one, that gives the play as it stands.
  std::function<Play(double)> play_at;
  std::function<std::string(double)> text_at;
};

/// His own speed, the numbers of the rules that he has played so far, new leverage, his landmark, and the
/// pace of a new route.
std::vector<Knob> knobs_for(const Rehearsal& rehearsal, const Wish& wish);

/// Searches the knob's range, to a hundredth, by running the whole play for each value tried.
Option best_setting(const Knob& knob, const Rehearsal& rehearsal, const Wish& wish);

}  // namespace understudy
