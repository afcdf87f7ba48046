#include "studies/tournament.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/progress.hpp"
#include "common/refusal.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_sides = 100;

void enter(Standing& standing, int scored, int conceded) {
  ++(scored > conceded ? standing.won : scored < conceded ? standing.lost : standing.drawn);
  standing.goals_for += scored;
  standing.goals_against += conceded;
}

}  // namespace

Tournament play_tournament(const TeamGame& game, const std::vector<Side>& sides, const MatchOptions& options,
                           const Progress& progress) {
  const std::size_t count = sides.size();
  if (count < 2 || count > most_sides) throw Refusal("a tournament takes from 2 to 100 sides");
  // Refuses a bad side before any match is played.
  for (const Side& side : sides) team_for(game, side);

  Tournament tournament{std::vector<Standing>(count), GoalTable(count, std::vector<int>(count))};
  const std::size_t pairs = count * (count - 1) / 2;
  std::size_t played = 0;
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = a + 1; b < count; ++b, ++played) {
      const Series series = play_matches(game, sides[a], sides[b], options, part_of(progress, played, pairs));
      for (const auto& [first, second] : series.scores) {
        enter(tournament.standings[a], first, second);
        enter(tournament.standings[b], second, first);
      }
      tournament.goals[a][b] = series.goals[0];
      tournament.goals[b][a] = series.goals[1];
    }
  }

  const std::vector<double> ratings = ratings_from(tournament.goals);
  for (std::size_t side = 0; side < count; ++side) {
    tournament.standings[side].side = side;
    tournament.standings[side].rating = ratings[side];
  }
  std::ranges::stable_sort(tournament.standings, std::greater(), &Standing::rating);
  return tournament;
}

std::vector<double> ratings_from(const GoalTable& goals) {
  constexpr double prior_goals = 0.5;  // Each way in every pair, so that a whitewash has a finite rating.
  constexpr int rounds = 200;
  std::vector<double> strengths(goals.size(), 1);
  for (int round = 0; round < rounds; ++round) {
    // Newman's iteration, which settles quickly even when strengths are far apart.
    for (std::size_t a = 0; a < goals.size(); ++a) {
      double scored = 0;
      double conceded = 0;
      for (std::size_t b = 0; b < goals.size(); ++b) {
        if (a == b) continue;
        scored += (goals[a][b] + prior_goals) * strengths[b] / (strengths[a] + strengths[b]);
        conceded += (goals[b][a] + prior_goals) / (strengths[a] + strengths[b]);
      }
      strengths[a] = scored / conceded;
    }
  }
  std::vector<double> ratings(goals.size());
  std::ranges::transform(strengths, ratings.begin(),
                         [](double strength) { return 400 * std::log10(strength); });
  const double mean = std::reduce(ratings.begin(), ratings.end()) / static_cast<double>(ratings.size());
  for (double& rating : ratings) rating += 1500 - mean;
  return ratings;
}

}  // namespace understudy
