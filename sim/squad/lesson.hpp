#pragma once

#include "sim/game.hpp"

namespace understudy::squad {

/// Records every member through one mission after another, each on a new map.
void give_lesson(const Game& game, const Lesson& lesson, Sink& sink, const Progress& progress);

}  // namespace understudy::squad
