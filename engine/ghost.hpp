#pragma once

#include <functional>
#include <map>

#include "datasets/tracking_filter.hpp"
#include "engine/world.hpp"

// A ghost is a rule that is put in a tracked player's place.
namespace understudy {

/// Makes the rule that stands in for a player, from the world as it is when he is replaced.
using GhostModel = std::function<Cloned<Rule>(const World&, PlayerId)>;

struct GhostOptions {
  enum class Phase : std::uint8_t {
    from_snap,  ///< For `seconds`, or until the real player gets the ball, which would give him away.
    to_pass,    ///< From the snap until the pass arrives.
    carrying,   ///< The ball carrier alone, from the hand-off or catch, for `seconds` or to the whistle.
  };

  TrackingFilter filter;
  double seconds = 3;
  Phase phase = Phase::from_snap;
  bool together = false;  ///< All the selected players are replaced at once, and not one by one.
};

/// Frames over which ghosts are measured.
struct Stretch {
  std::size_t first = 0;
  std::size_t last = 0;
  std::map<PlayerId, std::size_t> ghosts;  ///< Each with the last frame on which he counts.
};

/// How closely the backs and linebackers stand to the receivers and running backs as the pass arrives.
struct Coverage {
  /// A receiver with no defender this near is uncovered.
  static constexpr double open = 5 * metres_per_yard;

  double separation = 0;         ///< Metres to the nearest defender, over all receivers.
  double target_separation = 0;  ///< The same for the one who is thrown to.
  double uncovered = 0;          ///< Receivers in a play.
};

/// A hand-authored rule as a ghost, for a policy to be measured against.
struct Baseline {
  /// In the game's unit, seconds or shares.
  struct Setting {
    std::string name;
    double value = 0;
    double stride = 0;  ///< The first step that tuning tries.
  };

  std::string name;
  std::vector<Setting> settings;
  Cloned<Rule> (*make)(const Baseline& baseline, const World& world, PlayerId player) = nullptr;

  double operator[](std::string_view setting) const { return find_named(settings, setting)->value; }
  GhostModel model() const {
    return [self = *this](const World& world, PlayerId player) { return self.make(self, world, player); };
  }
};

}  // namespace understudy
