#pragma once

#include "core/driver.hpp"
#include "engine/tracked_sport.hpp"
#include "studies/agreement.hpp"

// Puts a rule in a tracked player's place, and measures how far it strays from him.
namespace understudy {

GhostModel learned_ghost(const Driver& driver);
GhostModel constant_velocity_ghost();

struct GhostStudy {
  std::vector<Tracking> plays;  ///< Of one sport.
  GhostOptions options;
  unsigned threads = 0;

  /// Keeps the plays that the game can measure; the rest go to `left_out`.
  void keep_usable(LeftOut& left_out);
};

struct GhostErrors {
  std::size_t players = 0;
  double mean = 0;    ///< Metres, over each player's frames and then over players.
  double final = 0;   ///< Metres, at the last frame.
  Coverage coverage;  ///< Only when they are replaced together, up to the pass.

  // The mean error, in parts.
  std::map<std::string, Mean> by_game, by_position;
  std::map<long, Mean> by_tenth_of_a_second;
};

/// Everyone who is not replaced follows the tracking. An empty model replaces nobody.
GhostErrors measure(const GhostStudy& study, const GhostModel& model, const Progress& progress = {});

/// With the settings that give the least mean error in the study.
Baseline tuned(Baseline baseline, GhostStudy study, const Progress& progress = {});

}  // namespace understudy
