#pragma once

#include "learner/tuning/tuning.hpp"
#include "neural/training/lanes.hpp"

namespace understudy::neural {

/// The clone at a difficulty, under a tuning.
using MakeSwayed = std::function<std::unique_ptr<Explorer>(Tuning, float difficulty)>;

/// Sets a tuning's marks by playing at several sways, so that equal turns of the dial change the reward about
/// equally. How soon play falls apart, and which actuator spoils the style, differ too much to be fixed
/// beforehand.
///
/// It plays about `decisions` in all. Where that shows no clear change, the marks stay evenly spaced.
void mark_the_dial(Tuning& tuning, Lanes& lanes, const MakeSwayed& swayed, std::uint64_t decisions,
                   std::uint64_t seed, const Progress& progress);

}  // namespace understudy::neural
