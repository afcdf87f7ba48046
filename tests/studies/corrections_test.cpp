#include "studies/corrections.hpp"

#include <algorithm>

#include <catch2/catch_test_macros.hpp>

#include "sim/football/generate.hpp"

namespace understudy {

TEST_CASE("a changed parameter is found again among 22 players") {
  Random random(7);
  const std::vector plays{football::generate_play(random, "man"), football::generate_play(random, "zone")};
  const std::vector<CorrectionTrial> trials = correction_trials(plays, 20, 7);
  CHECK(std::ranges::count_if(trials, [](const CorrectionTrial& trial) { return trial.miss <= 0.25; }) >= 18);
}

}  // namespace understudy
