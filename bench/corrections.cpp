// Prints a JSON list of correction trials, on the shipped plays that have 22 players and as many generated
// ones.
#include "studies/corrections.hpp"

#include <iostream>

#include <nlohmann/json.hpp>

#include "games/football/generate.hpp"
#include "playbook/editing/library.hpp"

int main(int argc, char** argv) try {
  using namespace understudy;
  const std::uint64_t seed = argc > 1 ? std::stoull(argv[1]) : 1;
  std::vector<Play> plays;
  Random random(seed);
  for (const Library::Entry& entry : Library::shipped().entries) {
    if (entry.play.players.size() != 22 || entry.is_formation()) continue;
    plays.push_back(entry.play);
    plays.push_back(football::generate_play(random, random.chance(0.5) ? "man" : "zone"));
  }
  nlohmann::json trials;
  for (const CorrectionTrial& trial : correction_trials(plays, 200, seed)) {
    trials.push_back({{"changed", trial.changed},
                      {"miss", std::min(trial.miss, Play::farthest)},
                      {"own_kind_miss", std::min(trial.own_kind_miss, Play::farthest)},
                      {"seconds", trial.processor_seconds}});
  }
  std::cout << trials << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
