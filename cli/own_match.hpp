#pragma once

#include "cli/own_game.hpp"
#include "cli/sides.hpp"

namespace understudy::cli {

/// Plays and reports `match` in a user's own game.
void match_in(const OwnGame& game, const Fixture& fixture);

}  // namespace understudy::cli
