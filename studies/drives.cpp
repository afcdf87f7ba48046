#include "studies/drives.hpp"

namespace understudy {

Drives play_drives(const DriveRules& rules, const Unit& offence, const Unit& defence,
                   const MatchOptions& options, const Progress& progress) {
  std::vector<std::vector<Outcome>> played(options.matches);
  const auto play = [&](std::size_t match) {
    played[match] = rules.drive(offence, defence, Random(match_seed(options.seed, match)));
  };
  parallel_for(played.size(), options.threads, play, progress);

  Spread plays;
  std::vector<std::array<int, 2>> scores;
  for (const std::vector<Outcome>& outcomes : played) {
    plays.outcomes.insert(plays.outcomes.end(), outcomes.begin(), outcomes.end());
    ++scores.emplace_back().at(outcomes.back().scored ? 0 : 1);
  }
  return {Scoreline::of(std::move(scores)), std::move(plays)};
}

}  // namespace understudy
