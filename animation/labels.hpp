#pragma once

#include "animation/stride.hpp"

// Reads out of a clip what the network is to be asked and to answer. Nothing is labelled by hand.
namespace understudy::animation {

struct Example {
  Window window;
  double phase = 0;
  Stride stride;
};

/// One for each frame in which he stands, walks or runs, as it would be if the clip were played `pace` times
/// as fast. Crouching, lying, jumping, skipping and carrying give none.
std::vector<Example> examples_of(const Clip& clip, double pace = 1);
Example mirrored(Example example);

/// Around the moment at which a foot is fastest. Nothing if the clip ends too near it.
std::optional<Kick> kick_in(const Clip& clip);

}  // namespace understudy::animation
