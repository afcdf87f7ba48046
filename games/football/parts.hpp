#pragma once

#include "engine/artist.hpp"
#include "engine/controls.hpp"
#include "engine/game.hpp"
#include "engine/play/grammar.hpp"

namespace understudy::football {

const Artist& artist();
const Controls& controls();
const Grammar& grammar();

/// Gives a play's world its bodies, its snap and its ball.
void set_up(const Play& play, World& world);
const TrackedSport& tracked_sport();
const DriveRules& drive_rules();
const Scouting& scouting();

}  // namespace understudy::football
