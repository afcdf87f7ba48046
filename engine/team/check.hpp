#pragma once

#include "engine/play/play.hpp"
#include "engine/world.hpp"

namespace understudy {

/// Refuses unknown names and events, plays that call themselves and waits that cannot end, and unless a map
/// places the players, roles that they cannot fill.
void check_team_plays(const Play& play);

/// Refuses a role that these players cannot fill, in any play that could come to run.
void check_roles(const Play& play, const World& world);

}  // namespace understudy
