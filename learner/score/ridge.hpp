#pragma once

#include "learner/score/problem.hpp"

namespace understudy::learner {

/// Ridge regression of some rows' numbers on some of the features. It gives a row for each number: a weight
/// for each of those features, and then the intercept.
Matrix ridge_regression(const Problem& problem, const Rows& rows, const Rows& columns);

}  // namespace understudy::learner
