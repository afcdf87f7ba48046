#pragma once

#include "core/random.hpp"
#include "engine/play/play.hpp"

namespace understudy::football {

/// The scripted defences: "man" and "zone".
const std::vector<std::string>& teachers();

/// Eleven against eleven, with a random formation, call and players' builds. The snap comes after half a
/// second. Refuses a teacher that is not one of `teachers`.
Play generate_play(Random& random, std::string_view teacher);

struct Call {
  std::string coverage;  ///< One of `coverages`.
  double run_share = 0.25;
  std::optional<double> spot;  ///< The ball's x, in yards. By default somewhere in midfield.
};

Play generate_play(Random& random, const Call& call);

}  // namespace understudy::football
