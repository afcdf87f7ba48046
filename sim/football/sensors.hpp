#pragma once

#include "core/situation.hpp"
#include "sim/world.hpp"

// How a football player senses and acts. Positions are metres from the ball's spot at the snap.
namespace understudy::football {

const Schema& schema();
void sense(const World& world, PlayerId player, Situation& situation);
Intent intent_of(const Action& action, const World& world, PlayerId player);

}  // namespace understudy::football
