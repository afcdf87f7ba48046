#pragma once

#include "engine/play/play.hpp"

// Putting a defence in front of an offence.
namespace understudy::football {

/// "4-3", "3-4", "nickel", "dime"; and "as-drawn", which keeps the play's own defenders in their places.
const std::vector<std::string>& fronts();
/// "cover-0" to "cover-4".
const std::vector<std::string>& coverages();
/// Each sends one more rusher, such as "mike-blitz".
const std::vector<std::string>& blitzes();

struct DefensiveCall {
  /// From words such as "3-4 cover-2 will-blitz", in any order. "man" and "zone" are cover 1 and cover 3.
  /// Refuses an unknown word.
  static DefensiveCall of(std::string_view words);
  std::string words() const;

  std::string front;  ///< If none, a nickel against three wide receivers, and otherwise a 4-3.
  std::string coverage = "cover-3";
  std::vector<std::string> blitzes;
};

/// Lined up on the play's offence. Those who do not rush share out the coverage.
std::vector<Assignment> defence_for(const Play& play, const DefensiveCall& call);

/// One team's players. Refuses a play that has none, is not football, or has its ball on a track.
std::vector<Assignment> side_of(const Play& play, int team);

/// The play's offence against that call. A rule aimed at an old defender goes to the one in his place.
Play against_call(const Play& play, std::string_view call);

/// The first play's offence against the second's defence. Man defenders line up on their new men.
Play against_defence_of(const Play& play, const Play& other);

}  // namespace understudy::football
