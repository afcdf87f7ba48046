#pragma once

#include "playbook/editing/instruct.hpp"

namespace understudy {

/// Gives a player a freehand route, spliced into any route or track that he has. A stroke that starts on the
/// old line keeps what came before, and one that ends on it keeps what came after; the rest of the old line
/// goes. A track stays a track up to the stroke, and is a route from there on.
Play with_route(const Rehearsal& rehearsal, const Slot& slot, const Polyline& stroke);

/// Whether `with_route` would redraw a line that he has, which the grammar always allows.
bool redraws(const Rehearsal& rehearsal, const Slot& slot);

/// Moves one corner of a step's path, counted from 1, and leaves the others where they are.
Play with_corner(const Rehearsal& rehearsal, PlayerId player, std::size_t step, std::size_t corner, Vec2 to);

}  // namespace understudy
