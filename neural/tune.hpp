#pragma once

#include "core/environment.hpp"
#include "learner/policy.hpp"
#include "neural/options.hpp"

namespace understudy {

/// A new policy with a difficulty dial, by playing. At 1 it serves the goals best, at -1 worst, and at 0 it
/// is exactly the clone. Any earlier tuning is replaced, and `policy` is not changed.
Result<Policy> tune(const Policy& policy, const MakeEnvironment& make, const TuneOptions& options = {});

/// The same with no game to play, from the rewards in a recording. It learns which of the recorded choices
/// paid, so it can only help where the teacher varied.
Result<Policy> tune(const Policy& policy, const Recording& rewarded, const TuneOptions& options = {});

}  // namespace understudy
