#pragma once

#include "learner/score/matrix.hpp"

namespace understudy::learner {

/// Given each action's offset in every frame, finds the few frames in which the actions bunch most closely,
/// and says which of them each action belongs to. Frame 0 has no anchor; an offset is absent where the anchor
/// was.
std::vector<std::uint32_t> best_fitting_frames(const std::vector<Matrix>& offsets, float tolerance);

}  // namespace understudy::learner
