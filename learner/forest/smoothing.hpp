#pragma once

#include "learner/forest/network.hpp"
#include "learner/forest/sampling.hpp"

namespace understudy::learner {

/// Trains a network on some rows of a problem. Its outputs are the
/// numbers, or the logarithms of the classes' odds.
///
/// Trees cut along one feature at a time, so they learn slowly where the action is a smooth function of many,
/// as it is of a bare array of observations. A network learns its own projection.
Network train_network(const Problem& problem, const Rows& rows, std::uint64_t seed);

/// Each class's share, or the numbers.
void answer_of(const Network& network, ValueView features, bool classes, std::span<float> answer);

}  // namespace understudy::learner
