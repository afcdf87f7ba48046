#pragma once

#include <span>

#include "playbook/editing/correct.hpp"

// How well Sketch to Correct finds a change whose answer is known.
namespace understudy {

struct CorrectionTrial {
  std::string changed;  ///< The kind of option that would undo it, such as "cover distance".
  /// In the play's unit, for the best option other than the eased track. Infinite if there is none.
  double miss = 0;
  double own_kind_miss = 0;  ///< The same for the option of the kind that was changed.
  double processor_seconds = 0;
};

/// The kinds of change take turns. Each trial changes that parameter of one rule at random, takes where that
/// leaves the player at a random moment as the spot, and asks for options on the unchanged play. Changes that
/// move him under half a unit are redrawn.
std::vector<CorrectionTrial> correction_trials(std::span<const Play> plays, std::size_t count,
                                               std::uint64_t seed);

}  // namespace understudy
