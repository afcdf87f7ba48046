#pragma once

#include "core/random.hpp"
#include "sim/play/play.hpp"

namespace understudy::football {

/// The scripted defences: "man" and "zone".
const std::vector<std::string>& defences();

/// Eleven against eleven, with a random formation, call and players' builds. The snap comes after half a
/// second. Refuses a teacher that is not one of `defences`.
Play generate_play(Random& random, std::string_view teacher);

}  // namespace understudy::football
