#pragma once

#include "animation/stride.hpp"

// Motion by formula, for when there is no trained network.
namespace understudy::animation {

Stride procedural_stride(const Window& window, double phase);
Kick procedural_kick();

}  // namespace understudy::animation
