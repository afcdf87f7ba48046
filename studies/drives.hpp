#pragma once

#include "engine/drive_rules.hpp"
#include "engine/play/spread.hpp"
#include "studies/match.hpp"

namespace understudy {

/// A touchdown is the offence's goal, and a drive that is stopped the defence's.
struct Drives : Scoreline {
  Spread plays;
};

/// Each match is one drive.
Drives play_drives(const DriveRules& rules, const Unit& offence, const Unit& defence,
                   const MatchOptions& options = {}, const Progress& progress = {});

}  // namespace understudy
