#pragma once

#include <set>

#include "core/cloned.hpp"
#include "core/driver.hpp"
#include "core/environment.hpp"
#include "core/random.hpp"
#include "engine/play/play.hpp"
#include "engine/world.hpp"
#include "learner/policy.hpp"

namespace understudy {

/// An offence or a defence.
struct Unit {
  std::string script;        ///< Whose calls it plays, unless it has a play.
  std::optional<Play> play;  ///< Its side of this is run on every down.
  Cloned<Driver> driver;     ///< It takes the script's place for players of these roles.
  std::set<std::string> roles;
};

/// The part of a game whose matches are drives: an offence has one down after another against a defence.
struct DriveRules {
  std::vector<std::string> (*scripts_for)(int team);
  /// A script's name, a `.play.json` file or a policy file. A policy drives the players whose roles it was
  /// taught. Refuses one that has nobody to drive.
  Unit (*unit_named)(const std::string& name, int team);
  /// The driver gets every player whom a policy could be taught.
  Unit (*driven_unit)(Cloned<Driver> driver, int team);
  /// Each down of one drive.
  std::vector<Outcome> (*drive)(const Unit& offence, const Unit& defence, Random random);
  /// The first of those, as tracks.
  Play (*first_down)(const Unit& offence, const Unit& defence, Random random);
  /// For tuning: single downs, from anywhere on the field, against a pool that is named as for `unit_named`.
  /// A policy that was taught both sides defends, unless the pool begins with a scripted defence.
  MakeEnvironment (*downs_against)(const Policy& policy, const std::vector<std::string>& pool);
  std::vector<std::string> (*scripts_against)(const Policy& policy);
};

}  // namespace understudy
