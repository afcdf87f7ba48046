#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>

#include "core/driver.hpp"
#include "core/environment.hpp"
#include "learner/policy.hpp"
#include "sim/play/spread.hpp"
#include "studies/match.hpp"

// Football matches: an offence has one drive after another against a defence.
namespace understudy {

/// An offence or a defence.
struct Unit {
  std::string script;        ///< Whose calls it plays, unless it has a play.
  std::optional<Play> play;  ///< Its side of this is run on every down.
  Cloned<Driver> driver;     ///< It takes the script's place for players of these roles.
  std::set<std::string> roles;
};

/// A script's name, a `.play.json` file or a policy file. A policy drives the backs, receivers and
/// linebackers whose roles it was taught. Refuses one that has nobody to drive.
Unit unit_named(const std::string& name, int team);

struct Drives {
  Spread plays;
  std::array<int, 2> goals{};        ///< Drives that ended in a touchdown, and those that were stopped.
  std::array<double, 2> interval{};  ///< 95%, for the share that ended in a touchdown.

  double goal_share() const { return static_cast<double>(goals[0]) / (goals[0] + goals[1]); }
};

/// Each match is a drive from the offence's own 25, with four downs to gain ten yards and no kicks.
Drives play_drives(const Unit& offence, const Unit& defence, const MatchOptions& options = {},
                   const Progress& progress = {});

/// For tuning: single downs, from anywhere on the field, against a pool that is named as for `unit_named`. A
/// policy that was taught both sides defends, unless the pool begins with a scripted defence.
MakeEnvironment downs_against(const Policy& policy, const std::vector<std::string>& pool);
std::vector<std::string> scripts_against(const Policy& policy);

/// The first down of the first drive, as tracks.
Play first_down_clip(const Unit& offence, const Unit& defence, const MatchOptions& options = {});

}  // namespace understudy
