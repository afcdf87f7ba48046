#pragma once

#include "render/narrator.hpp"

namespace understudy::viewer {

/// Whether to show sensors' values and conditions. It is so for a game with no words, and for all pages once
/// the user has asked.
bool numbers_shown(const Narrator& narrator);
/// Where he asks. A game with no words has nothing else to show, and gets no switch.
void draw_numbers_switch(const Narrator& narrator);

/// The sample in a sentence, and with the numbers a row for each actuator and sensor.
void list_values(const Narrator& narrator, const Sample& sample);

}  // namespace understudy::viewer
