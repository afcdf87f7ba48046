#pragma once

#include "engine/drive_rules.hpp"
#include "engine/play/spread.hpp"
#include "studies/match.hpp"

namespace understudy {

struct Drives {
  Spread plays;
  std::array<int, 2> goals{};        ///< Drives that ended in a touchdown, and those that were stopped.
  std::array<double, 2> interval{};  ///< 95%, for the share that ended in a touchdown.

  double goal_share() const { return static_cast<double>(goals[0]) / (goals[0] + goals[1]); }
};

/// Each match is one drive.
Drives play_drives(const DriveRules& rules, const Unit& offence, const Unit& defence,
                   const MatchOptions& options = {}, const Progress& progress = {});

}  // namespace understudy
