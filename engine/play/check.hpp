#pragma once

#include "engine/play/play.hpp"

namespace understudy {

/// Refuses a play that breaks its game's grammar or a rule's parameters, naming the player, step and rule.
void check_play(const Play& play);

}  // namespace understudy
