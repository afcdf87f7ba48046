#pragma once

#include "sim/play/grammar.hpp"
#include "sim/world.hpp"

namespace understudy::football {

const Grammar& grammar();

/// Gives a play's world its bodies, its snap and its ball.
void set_up(const Play& play, World& world);

}  // namespace understudy::football
