#pragma once

#include "learner/index/neighbours.hpp"
#include "learner/score/problem.hpp"

namespace understudy::learner {

/// A metric under which the nearest row of another fold has nearly the same numeric target. It starts from
/// the most important features, and weighs them by neighbourhood components analysis.
Metric learned_metric(const Problem& problem, const Values& importance, const Values& spreads,
                      std::uint64_t seed);

}  // namespace understudy::learner
