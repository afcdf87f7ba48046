#pragma once

#include "learner/atlas/survey.hpp"

namespace understudy::learner {

/// Cuts the tree that merged the skill's situations at ever more places, the most telling first. Each level
/// has about twice the nodes of the one before, and the last has one for each site.
std::vector<Atlas::Level> levels_of(const Fit& fit, std::size_t actuator, const std::vector<Site>& sites);

}  // namespace understudy::learner
