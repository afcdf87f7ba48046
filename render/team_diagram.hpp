#pragma once

#include "engine/palette.hpp"
#include "engine/play/play.hpp"

// Team plays as state diagrams. A dashed arrow goes from a task that waits to the one that it waits for.
namespace understudy {

struct Run;
struct World;

/// Every team play in the file, with all its steps.
Scene diagram_of(const Play& play, const Palette& palette);
/// The plays that are running, with the present state lit, and what each of its tasks is doing.
Scene diagram_of(const Run& run, const World& world, const Palette& palette);

}  // namespace understudy
