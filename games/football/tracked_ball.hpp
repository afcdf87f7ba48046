#pragma once

#include <string>

#include "engine/world.hpp"

// What can be told of a ball on a track, from the league's events and from watching it.
namespace understudy::football {

/// Acts on an event that has just come up. A referee also calls it by its name in plays.
void read_tracked_event(World& world, const std::string& name, double time);

/// Judges where a pass will come down, by its flight so far and where the receivers are heading.
void judge_landing(World& world, double time);

}  // namespace understudy::football
