#pragma once

#include "engine/game.hpp"

// A soldier senses and acts from where he stands, with x towards the nearest known threat, or else along the
// leader's line to the objective. So what is learned on one map holds on any other. No sensor asks
// what a rule would do.
namespace understudy::squad {

const Schema& schema();
void sense(const World& world, PlayerId player, Situation& situation);
Intent intent_of(const Action& action, const World& world, PlayerId player);
/// Clears and fills `action`.
void fill_action(const Intent& intent, const World& world, PlayerId player, Action& action);

}  // namespace understudy::squad
