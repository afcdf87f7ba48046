#pragma once

#include "learner/score/tree.hpp"

namespace understudy::learner {

/// The rows outside the commonest class, if they are few both in number and in share; otherwise 0.
std::size_t count_rare_rows(const Problem& problem);

/// Shallow trees with large leaves, whose leaves add up to each class's chance. Boosting explains each of a
/// few rare actions by a different coincidence, where these make a smooth slope on which a threshold can be
/// set.
std::vector<Tree> bagged_trees(const Problem& problem, const Bins& bins, const Rows& taught,
                               std::uint64_t seed);

}  // namespace understudy::learner
