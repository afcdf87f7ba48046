#pragma once

#include <functional>

#include "playbook/editing/correct.hpp"

// How the options for correcting a player are found: by easing his path, turning a knob or teaching his
// policy.
namespace understudy {

/// Where he is on each tick up to the wish's, in another play.
Polyline path_under(const Play& play, LoadedFiles files, const Wish& wish);
/// Runs the play to find its path and its miss.
Option option_of(std::string kind, std::string text, Play play, const LoadedFiles& files, const Wish& wish);

/// The last tick on which he could leave his path and still ease over to the spot.
std::size_t latest_start(const Rehearsal& rehearsal, const Wish& wish);
/// His path as it was until `from`, then eased over to end on the spot at the velocity that he had.
Polyline eased_path(const Rehearsal& rehearsal, const Wish& wish, std::size_t from);

/// About the best that has been timed.
inline constexpr double fastest_forty = 4.2;

/// One number that could be turned to bring a player to a spot.
struct Knob {
  std::string kind;
  double low = 0;
  double high = 0;
  std::optional<double> now;  ///< The value, if there is one, that gives the play as it stands.
  std::function<Play(double)> play_at;
  std::function<std::string(double)> text_at;
};

/// His own speed, the numbers of the rules that he has played so far, new leverage, his landmark, and the
/// pace of a new route.
std::vector<Knob> knobs_for(const Rehearsal& rehearsal, const Wish& wish);

/// Searches the knob's range, to a hundredth, by running the whole play for each value tried.
Option best_setting(const Knob& knob, const Rehearsal& rehearsal, const Wish& wish);

/// Shows a copy of a learned player's policy how to get to the spot. In the option's play, everyone who had
/// that policy has the copy, under a new name in `folder`, or beside the old file if that is empty.
Option coached(const Rehearsal& rehearsal, const Wish& wish, const std::filesystem::path& folder);

}  // namespace understudy
