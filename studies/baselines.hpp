#pragma once

#include "core/cloned.hpp"
#include "core/driver.hpp"
#include "core/episode.hpp"
#include "engine/team_game.hpp"
#include "learner/policy.hpp"
#include "neural/baselines.hpp"

// What a clone is compared with.
namespace understudy {

/// A baseline that copies the action of the one nearest sample, by an exact search over every feature in
/// standard deviations. Its quality is always 0.
Cloned<Driver> nearest_neighbour(const Recording& recording);

/// A behaviour-cloning network with DAgger. After each round of training it plays in the teacher's seat, and
/// the teacher says what he would have done at each decision. Those rounds share the lesson's minutes.
Cloned<Driver> clone_with_dagger(const TeamGame& game, Recording recording, const Lesson& lesson,
                                 int rounds = 3, const CloningOptions& options = {});

/// Learns on one thread, without the parts that the options switch off, and without nothing else. A list of
/// `nearest = 0` is read only through anchors, so without those its entities are given as features.
Policy learn_ablated(Recording recording, const LearnOptions& options);

/// Has a driver play under a schema that differs from its own in `nearest` alone.
Cloned<Driver> under_schema(const Schema& schema, Cloned<Driver> driver);

}  // namespace understudy
