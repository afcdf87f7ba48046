#pragma once

#include "core/episode.hpp"

namespace understudy::viewer {

/// A sensor's or actuator's value in words, such as "left", "(1.5, -2)" or "nothing".
std::string value_text(const Channel& channel, ValueView values);

/// The action and then the situation, a row for each actuator and sensor.
void list_values(const Schema& schema, const Sample& sample);

}  // namespace understudy::viewer
