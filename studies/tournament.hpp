#pragma once

#include "studies/match.hpp"

namespace understudy {

struct Standing {
  std::size_t side = 0;
  /// Elo's scale, averaging 1500: a side 400 points above another is expected to score ten goals to its one.
  double rating = 0;
  int won = 0;
  int drawn = 0;
  int lost = 0;
  int goals_for = 0;
  int goals_against = 0;
};

/// `table[a][b]` is what side a scored against side b.
using GoalTable = std::vector<std::vector<int>>;

struct Tournament {
  std::vector<Standing> standings;  ///< Best first.
  GoalTable goals;
};

/// Every side plays every other, for `options.matches` matches a pair.
Tournament play_tournament(const TeamGame& game, const std::vector<Side>& sides, const MatchOptions& options,
                           const Progress& progress = {});

/// A Bradley-Terry fit to the goals.
std::vector<double> ratings_from(const GoalTable& goals);

}  // namespace understudy
