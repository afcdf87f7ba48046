#pragma once

#include "learner/score/network.hpp"
#include "learner/score/tree.hpp"

// What a Model is made of, beside boosted trees.
namespace understudy::learner {

/// The rows outside the commonest class, if they are few both in number and in share; otherwise 0.
std::size_t count_rare_rows(const Problem& problem);

/// Shallow trees with large leaves, whose leaves add up to each class's chance. Boosting explains each of a
/// few rare actions by a different coincidence, where these make a smooth slope on which a threshold can be
/// set.
std::vector<Tree> bagged_trees(const Problem& problem, const Bins& bins, const Rows& taught,
                               std::uint64_t seed);

/// Trains a network of two layers on some rows. Its inputs are the features in `columns`, and its outputs are
/// what to add to the `prior` scores.
Network train_network(const Problem& problem, const Rows& rows, const Rows& columns, ValueView prior,
                      std::uint64_t seed);

/// Ridge regression of some rows' numbers on some of the features. It gives a row for each number: a weight
/// for each of those features, and then the intercept.
Matrix ridge_regression(const Problem& problem, const Rows& rows, const Rows& columns);

/// Likewise the logits of two classes, of which the second is a rare act, from the foremost features. A
/// handful of acts places a line far more surely than it does a tree's splits.
Matrix rare_act_line(const Problem& problem, const Rows& rows);

}  // namespace understudy::learner
