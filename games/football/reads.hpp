#pragma once

#include <span>

#include "engine/world.hpp"

// What a passer sees when he looks at a receiver.
namespace understudy::football {

struct Read {
  Vec2 aim{};  ///< Where the ball and the receiver would meet.
  /// Metres by which the best placed defender would miss the ball. Negative if he would have time to spare.
  double room = 0;
};

/// Keeps what is left of each route, for the next tick's reads.
void note_courses(World& world, std::span<const Intent> intents);

Read read_of(const World& world, PlayerId passer, PlayerId receiver);

/// Whether he is making the last break of his route, or has none to make.
bool at_his_break(const World& world, PlayerId receiver);

/// Whether a defender is about to reach him.
bool under_pressure(const World& world, PlayerId passer);

}  // namespace understudy::football
