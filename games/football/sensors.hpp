#pragma once

#include "engine/game.hpp"

// How a football player senses. Positions are metres from the ball's spot at the snap.
namespace understudy::football {

const Schema& schema();
void sense(const World& world, PlayerId player, Situation& situation);

}  // namespace understudy::football
