#pragma once

#include <map>

#include "learner/atlas/wording.hpp"
#include "learner/fit.hpp"

namespace understudy::learner {

/// What the teaching holds at one node of a skill's own graph.
struct Site {
  std::size_t samples = 0;
  std::size_t endings = 0;  ///< Of episodes that the game ended here.
  float quality = 0;
  /// Estimates of how many of its samples have a twin from another moment, and how many of those it opposes.
  float twins = 0;
  float opposed = 0;
  Moment typical;
  /// By successor, which may be `nowhere`, and choice.
  std::map<std::pair<std::uint32_t, std::uint32_t>, ActionSum> moves;
};

/// A site for each node. The skill must have lessons.
std::vector<Site> survey(const Fit& fit, std::size_t actuator, const Progress& progress);

}  // namespace understudy::learner
