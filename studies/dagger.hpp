#pragma once

#include "engine/team_game.hpp"
#include "neural/baselines.hpp"

namespace understudy {

/// A behaviour-cloning network with DAgger. After each round of training it plays in the teacher's seat, and
/// the teacher says what he would have done at each decision. Those rounds share the lesson's minutes.
Cloned<Driver> clone_with_dagger(const TeamGame& game, Recording recording, const Lesson& lesson,
                                 int rounds = 3, const CloningOptions& options = {});

}  // namespace understudy
