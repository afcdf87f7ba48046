#pragma once

#include "learner/label/lessons.hpp"
#include "learner/perceive/candidates.hpp"

namespace understudy::learner {

/// Target encoding, for sensors with too many categories for a flag each: how often each of an actuator's
/// first few choices is made in a category, and its usual amount.
Described<Relation> tendencies_of(const Lessons& lessons);

}  // namespace understudy::learner
