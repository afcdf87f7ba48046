#pragma once

#include "playbook/editing/rehearsal.hpp"

namespace understudy {

/// A player's steps, cut in two at one tick.
struct Split {
  std::vector<WrittenStep> past;    ///< Tracks. Under them everyone plays exactly as before.
  std::vector<WrittenStep> future;  ///< What is left of the step that he was on, then those after it.

  std::vector<WrittenStep> joined() const;
};

Split split_at(const Rehearsal& rehearsal, PlayerId player, std::size_t tick);
/// The same, but his past is `path`, which has a position for each tick up to the cut.
Split split_along(const Rehearsal& rehearsal, PlayerId player, const Polyline& path);

}  // namespace understudy
