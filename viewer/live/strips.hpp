#pragma once

#include "playbook/teaching/spectator.hpp"
#include "render/narrator.hpp"

namespace understudy::viewer {

/// The last few seconds as a strip for the quality and for each actuator and, if wanted, each sensor.
void draw_strips(const Narrator& narrator, const Spectator& spectator, bool with_sensors);

}  // namespace understudy::viewer
