#pragma once

#include "learner/forest/tree.hpp"

// Choosing the rows that a tree is grown on.
namespace understudy::learner {

using Rows = std::vector<std::uint32_t>;

Rows rows_where(const Problem& problem, const auto& wanted) {
  Rows rows;
  for (std::uint32_t row = 0; row < problem.size(); ++row) {
    if (wanted(problem.folds[row])) rows.push_back(row);
  }
  return rows;
}

Rows all_rows(const Problem& problem);

/// About three quarters of the rows. Neighbouring samples are nearly copies, so they are left out in
/// stretches.
Rows bag_of(const Rows& rows, Random& random);

/// At most about `limit` rows. Common classes are thinned and weighted up, so that rare ones are kept whole.
std::vector<WeightedRow> draw_rows(const Problem& problem, const Rows& rows, std::size_t limit,
                                   Random& random);
Problem thinned(const Problem& problem, std::size_t limit, Random& random);

}  // namespace understudy::learner
