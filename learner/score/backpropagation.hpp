#pragma once

#include "learner/score/network.hpp"
#include "learner/score/problem.hpp"

namespace understudy::learner {

/// Trains a network of two layers on some rows. Its inputs are the features in `columns`, and its outputs are
/// what to add to the `prior` scores.
Network train_network(const Problem& problem, const Rows& rows, const Rows& columns, ValueView prior,
                      std::uint64_t seed);

}  // namespace understudy::learner
