#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/driver.hpp"
#include "core/work.hpp"
#include "datasets/tracking_files.hpp"
#include "sim/world.hpp"

// Puts a rule in a tracked football player's place, and measures how far it strays from him.
namespace understudy {

/// Makes the rule that stands in for a player, from the world at the snap.
using GhostModel = std::function<Cloned<Rule>(const World&, PlayerId)>;

GhostModel learned_ghost(const Driver& driver);
GhostModel constant_velocity_ghost();

/// Covers the receiver who is nearest at the snap. The defaults are the best on the learning split of the
/// highlights; docs/figures.md gives the command.
struct CoverSettings {
  double distance = 0.25 * metres_per_yard;
  double speed = 1.75 * metres_per_yard;
  double closing = 0.75 * metres_per_yard;
};
GhostModel cover_ghost(const CoverSettings& settings = {});

struct GhostStudy {
  std::vector<TrackedPlay> plays;
  TrackingFilter filter;
  double seconds = 3;

  /// Keeps the runs and passes that have all 22 players and last long enough; the rest go to `left_out`.
  void keep_usable(LeftOut& left_out);
};

struct GhostErrors {
  std::size_t players = 0;
  double mean = 0;   ///< Metres, over frames and players.
  double final = 0;  ///< Metres, at the last frame.
};

/// Replaces each selected player in turn, from the snap, while everyone else follows the tracking.
GhostErrors measure(const GhostStudy& study, const GhostModel& model, const Progress& progress = {});

/// The settings with the least mean error on the study's plays.
CoverSettings tune_cover(const GhostStudy& study, const Progress& progress = {});

}  // namespace understudy
