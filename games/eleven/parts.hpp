#pragma once

#include "engine/artist.hpp"
#include "engine/play/rule_type.hpp"

namespace understudy::eleven {

const Artist& artist();
const Grammar& grammar();
/// A `pass`, `loft`, `cross` or `shoot`.
Cloned<Rule> kick_rule(const Parameters& given);
const TrackedSport& tracked_sport();

}  // namespace understudy::eleven
