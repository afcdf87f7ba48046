#pragma once
#include "engine/game.hpp"

// Sensors and actions are in the player's own frame, in which he attacks towards +x.
namespace understudy::eleven {

const Schema& schema();
void sense(const World& world, PlayerId player, Situation& situation);

const Schema& earlier_schema();
void sense_as_earlier(const World& world, PlayerId player, Situation& situation);
Values action_for(Vec2 acceleration, const Player& player);

}  // namespace understudy::eleven
