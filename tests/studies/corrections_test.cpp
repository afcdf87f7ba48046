#include "studies/corrections.hpp"

#include <algorithm>

#include <catch2/catch_test_macros.hpp>

#include "playbook/editing/library.hpp"

namespace understudy {

TEST_CASE("a changed parameter is found again among 22 players") {
  std::vector<Play> plays;
  for (const Library::Entry& entry : Library::shipped().entries) {
    if (entry.play.players.size() == 22) plays.push_back(entry.play);
  }
  const std::vector<CorrectionTrial> trials = correction_trials(plays, 20, 7);
  CHECK(std::ranges::count_if(trials, [](const CorrectionTrial& trial) { return trial.miss <= 0.25; }) >= 18);
}

}  // namespace understudy
