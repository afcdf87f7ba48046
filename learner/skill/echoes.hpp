#pragma once

#include "learner/skill/lessons.hpp"

// Some sensors only show what the agent was already doing: its last action, or the velocity that came of it.
// They predict a held action so well that a learner copies them, and then never starts or stops anything.
namespace understudy::learner {

/// Whether the sensor's values are just those of the action before.
bool repeats_last_action(const Lessons& lessons, const Sensor& sensor);

/// The features of such sensors, unless the action cannot be told without them, as when a guard's velocity is
/// the only sign of which way he is patrolling.
std::vector<std::uint32_t> echoes_to_ignore(const Lessons& lessons, const Growth& growth);

/// An actuator that is only sometimes available holds no choice, but its aim can run on from one use to the
/// next, as when a ball is tapped along. These are the features that echo each choice's aim.
std::vector<std::vector<std::uint32_t>> echoes_of_aims(const Lessons& lessons, const Growth& growth);

}  // namespace understudy::learner
