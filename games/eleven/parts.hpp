#pragma once

#include "engine/artist.hpp"
#include "engine/game.hpp"

namespace understudy::eleven {

const Artist& artist();
const TrackedSport& tracked_sport();

}  // namespace understudy::eleven
