#pragma once

#include "playbook/editing/correct.hpp"

// What the ways of correcting a player have in common.
namespace understudy {

/// Where he is on each tick up to the wish's, in another play.
Polyline path_under(const Play& play, LoadedFiles files, const Wish& wish);
/// Runs the play to find its path and its miss.
Option option_of(std::string kind, std::string text, Play play, const LoadedFiles& files, const Wish& wish);

/// The last tick on which he could leave his path and still ease over to the spot.
std::size_t latest_start(const Rehearsal& rehearsal, const Wish& wish);
/// His path as it was until `from`, then eased over to end on the spot at the velocity that he had.
Polyline eased_path(const Rehearsal& rehearsal, const Wish& wish, std::size_t from);

}  // namespace understudy
