#pragma once

#include "core/cloned.hpp"
#include "sim/play/grammar.hpp"

namespace understudy::squad {

const Grammar& grammar();

/// The rule `fire`, for ever.
Cloned<Rule> fire_at_will();

}  // namespace understudy::squad
