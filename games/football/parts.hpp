#pragma once

#include "engine/artist.hpp"
#include "engine/controls.hpp"
#include "engine/game.hpp"
#include "engine/play/grammar.hpp"

namespace understudy::football {

const Artist& artist();
const Controls& controls();
const Grammar& grammar();
const TrackedSport& tracked_sport();
const DriveRules& drive_rules();
const Scouting& scouting();

}  // namespace understudy::football
