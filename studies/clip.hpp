#pragma once

#include "engine/play/play.hpp"
#include "studies/match.hpp"

namespace understudy {

/// The first match that `play_matches` plays, as a play of track rules. It is cut at the longest that a play
/// may last.
Play first_match_clip(const TeamGame& game, const Side& a, const Side& b, const MatchOptions& options);

}  // namespace understudy
