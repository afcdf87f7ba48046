#pragma once

#include "sim/eleven/samples.hpp"
#include "studies/baselines.hpp"

// Puts a rule in a tracked soccer player's place, and measures how far it strays from him.
namespace understudy {

/// Play is cut into stretches of `seconds`. Each picked player is replaced in turn, in every stretch that
/// begins with the ball in sight and through which he is tracked. Everyone else follows the tracking.
struct MatchGhostStudy {
  std::vector<TrackedMatch> matches;
  eleven::Pick pick;
  double seconds = 5;
};

GhostErrors measure(const MatchGhostStudy& study, const GhostModel& model, const Progress& progress = {});

/// He keeps his place in the team's shape. Its settings are the best on the first four minutes of the Tracab
/// sample; docs/figures.md gives the command.
Baseline formation_baseline();

}  // namespace understudy
