#pragma once

#include "core/cloned.hpp"
#include "core/driver.hpp"
#include "learner/policy.hpp"

namespace understudy {

/// Learns on one thread, without the parts that the options switch off, and without nothing else. A list of
/// `nearest = 0` is read only through anchors, so without those its entities are given as features.
Policy learn_ablated(Recording recording, const LearnOptions& options);

/// Has a driver play under a schema that differs from its own in `nearest` alone.
Cloned<Driver> under_schema(const Schema& schema, Cloned<Driver> driver);

}  // namespace understudy
