#pragma once

#include "playbook/editing/rehearsal.hpp"

namespace understudy {

/// For each of a player's steps, the line that it draws on the field, from where he begins it. A step with no
/// path or track has only that point. One more, at the end, is where a further step would begin.
std::vector<Polyline> courses_of(const Rehearsal& rehearsal, PlayerId player);

}  // namespace understudy
