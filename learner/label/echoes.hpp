#pragma once

#include "learner/label/dataset.hpp"

// Some features only show what the agent was already doing: its last action, or the velocity that came of it.
// They predict a steady amount so well that a model copies them, and then never steers.
namespace understudy::learner {

/// Whether the sensor's values are just those of the action before.
bool repeats_last_action(const Dataset& data, const Sensor& sensor);

/// The features that a model of these instances' offsets must ignore, in order: the past of actions, and the
/// sensors that echo the offset unless it cannot be told without them.
Rows echoes_in(const Dataset& data, Problem problem, std::uint64_t seed);

}  // namespace understudy::learner
