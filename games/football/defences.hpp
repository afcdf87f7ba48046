#pragma once

#include "engine/play/play.hpp"

// Putting a defence in front of an offence.
namespace understudy::football {

/// "cover-1" to "cover-4"; and "man" and "zone", which are cover 1 and cover 3.
const std::vector<std::string>& coverages();

/// Four linemen and seven in coverage, lined up on the play's offence. Refuses an unknown coverage.
std::vector<Assignment> defence_for(const Play& play, std::string_view coverage);

/// One team's players. Refuses a play that has none, is not football, or has its ball on a track.
std::vector<Assignment> side_of(const Play& play, int team);

/// The play's offence against that defence. A rule aimed at an old defender goes to the one in his place.
Play against_coverage(const Play& play, std::string_view coverage);

/// The first play's offence against the second's defence. Man defenders line up on their new men.
Play against_defence_of(const Play& play, const Play& other);

}  // namespace understudy::football
