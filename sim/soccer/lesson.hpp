#pragma once

#include "sim/team_game.hpp"

namespace understudy::soccer {

class Soccer;

/// Plays the teacher against itself in five-minute matches, and records team 0. `coaching` may be null.
void give_lesson(const Soccer& game, const Lesson& lesson, const Coaching* coaching, Sink& sink,
                 const Progress& progress);

}  // namespace understudy::soccer
