#pragma once

#include "engine/game.hpp"

// How a football player senses. Positions are metres from the ball's spot at the snap.
namespace understudy::football {

const std::vector<std::string>& roles();
inline bool is_lineman(const Player& player) {
  return player.role == "OL" || player.role == "DL";
}

const Schema& schema();
void sense(const World& world, PlayerId player, Situation& situation);

const Schema& earlier_schema();
void sense_as_earlier(const World& world, PlayerId player, Situation& situation);

}  // namespace understudy::football
