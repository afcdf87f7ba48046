#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/driver.hpp"
#include "core/work.hpp"
#include "datasets/tracking_files.hpp"
#include "sim/world.hpp"
#include "studies/agreement.hpp"

// Puts a rule in a tracked football player's place, and measures how far it strays from him.
namespace understudy {

/// Makes the rule that stands in for a player, from the world as it is when he is replaced.
using GhostModel = std::function<Cloned<Rule>(const World&, PlayerId)>;

GhostModel learned_ghost(const Driver& driver);
GhostModel constant_velocity_ghost();

/// A play with no snap begins at its first frame.
World world_at_snap(const TrackedPlay& play);
double seconds_after_snap(const TrackedPlay& play);

struct GhostStudy {
  enum class Stretch : std::uint8_t {
    from_snap,  ///< For `seconds`, or until the real player gets the ball, which would give him away.
    to_pass,    ///< From the snap until the pass arrives.
    carrying,   ///< The ball carrier alone, from the hand-off or catch, for `seconds` or to the whistle.
  };

  std::vector<TrackedPlay> plays;
  TrackingFilter filter;
  double seconds = 3;
  Stretch stretch = Stretch::from_snap;
  bool together = false;  ///< All the selected players are replaced at once, and not one by one.
  unsigned threads = 0;

  /// Keeps the runs and passes that have all 22 players and the whole stretch; the rest go to `left_out`.
  void keep_usable(LeftOut& left_out);
};

/// How closely the backs and linebackers stand to the receivers and running backs as the pass arrives.
struct Coverage {
  /// A receiver with no defender this near is uncovered.
  static constexpr double open = 5 * metres_per_yard;

  double separation = 0;         ///< Metres to the nearest defender, over all receivers.
  double target_separation = 0;  ///< The same for the one who is thrown to.
  double uncovered = 0;          ///< Receivers in a play.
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

}  // namespace understudy
