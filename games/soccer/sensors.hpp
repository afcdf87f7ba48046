#pragma once

#include "engine/game.hpp"

namespace understudy::soccer {

/// A field player's sensors and actuators, in his team's own frame.
const Schema& schema();

/// What a person watching could see. It reads the world and the referee, and nothing of any script.
void sense(const World& world, PlayerId player, Situation& situation);

}  // namespace understudy::soccer
