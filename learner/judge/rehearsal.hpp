#pragma once

#include "learner/choose/training.hpp"
#include "learner/fit.hpp"

namespace understudy::learner {

/// Has the trials of the first `folds` folds decide their way through the episodes that they did not see,
/// each with its own past. That calibrates the fit's quality, and fills in its report.
void rehearse(const Examples& examples, std::vector<Trained>& trained, int folds, Fit& fit);

}  // namespace understudy::learner
