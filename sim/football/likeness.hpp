#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "sim/play/play.hpp"

namespace understudy::football {

/// How a tracked play differs from a drawn one, in yards for the average player.
struct Likeness {
  std::size_t play = 0;   ///< Its index.
  double formation = 0;   ///< Between where he and his counterpart line up, measured from the ball.
  double routes = 0;      ///< Between their paths over three seconds, each measured from its own start.
  bool mirrored = false;  ///< It is like the drawn play flipped.

  double difference() const { return formation + routes; }
};

/// The tracked plays, most alike first, by one team's players apart from its linemen. Left out are kicks,
/// those that end within three seconds of the snap, runs if it has a throw, and passes if it has a hand-off.
/// Files that the play's rules name are found from `folder`.
std::vector<Likeness> plays_like(const Play& play, std::span<const TrackedPlay> tracked, int team = 0,
                                 const std::filesystem::path& folder = {});

}  // namespace understudy::football
