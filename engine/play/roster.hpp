#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "engine/play/play.hpp"

namespace understudy {

/// What a coach has to work with in a sport's plays.
struct Roster {
  struct Build {
    double forty = 0;
    double weight = 0;
    double strength = 0;
  };
  /// The sport's words for an Outcome.
  struct Scoring {
    std::string gain;
    std::string score;
    std::string scores;
    std::map<std::string, std::string> counted;  ///< Results that reports always count, each with its plural.
  };

  std::array<std::string, 2> teams{"Offence", "Defence"};
  /// Those that each team may add. With none, every play has the players of the game's own line-up.
  std::array<std::vector<std::string>, 2> roles;
  Vec2 spot{};  ///< Where the ball lies in a new play.
  std::string unit = "m";
  bool upright = false;  ///< Its playbooks show team 0 going up the page.
  /// The build that a player has unless the play says otherwise. Null if builds make no difference.
  Build (*build_of)(const Assignment& player) = nullptr;
  Scoring scoring;

  bool fixed() const { return roles[0].empty() && roles[1].empty(); }
};

}  // namespace understudy
