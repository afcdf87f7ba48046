#pragma once

#include "engine/artist.hpp"
#include "engine/controls.hpp"
#include "engine/game.hpp"
#include "engine/play/grammar.hpp"

namespace understudy::squad {

const Artist& artist();
const Controls& controls();
const Grammar& grammar();

/// The rule `fire`, for ever.
Cloned<Rule> fire_at_will();

}  // namespace understudy::squad
