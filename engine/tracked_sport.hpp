#pragma once

#include "datasets/tracking_files.hpp"
#include "engine/footage.hpp"
#include "engine/ghost.hpp"
#include "engine/playback.hpp"

namespace understudy {

/// Tracking as a world in which everyone is on a track.
struct Excerpt {
  World world;  ///< Its clock counts from the tracking's `start`.
  std::vector<PlayerId> picked;
  std::string title;
};

/// Where a driver would have taken one player of an excerpt, while all the others kept to their tracks.
struct Ghost {
  PlayerId player = 0;
  long first_tick = 0;
  std::vector<Player> ticks;

  const Player& at(long tick) const {
    return ticks[std::clamp(tick - first_tick, 0L, std::ssize(ticks) - 1)];
  }
};

/// One for each picked player, up to this time on the excerpt's clock.
std::vector<Ghost> ghosts_of(const Game& game, const Excerpt& excerpt, const Driver& driver, double until);

/// The part of a game that takes real tracking.
struct TrackedSport {
  Sport sport;
  /// Of the players whom the filter selects. Plays that give none go to the set's `left_out`.
  std::vector<Episode> (*episodes)(TrackingSet& set, const TrackingFilter& filter, const Progress& progress);
  /// Good for at least this span.
  Excerpt (*excerpt)(const Tracking& tracking, const TrackingFilter& filter, Span span);
  Footage (*footage)(Tracking tracking);

  double ghost_seconds;  ///< By default.
  /// Or why the play cannot be used.
  Result<std::vector<Stretch>> (*stretches)(const Tracking& tracking, const GhostOptions& options);
  /// As the stretch begins, at time 0.
  World (*world_for)(const Tracking& tracking, const Stretch& stretch, const GhostOptions& options);
  std::vector<Baseline> (*baselines)(bool together);
  /// Null unless its plays have a snap and a pass. It is given the world at the stretch's end.
  Coverage (*coverage)(const World& world, const Tracking& tracking, const Stretch& stretch) = nullptr;
  /// One play of a scripted teacher's, as if tracked. It may be null.
  Tracking (*simulate)(const std::string& teacher, Random& random) = nullptr;
};

const Game& game_for(Sport sport);
Recording samples_of(TrackingSet& set, const TrackingFilter& filter, const Progress& progress = {});

}  // namespace understudy
