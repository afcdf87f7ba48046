#pragma once

#include "engine/artist.hpp"
#include "engine/play/rule_type.hpp"

namespace understudy::eleven {

const Artist& artist();
const Grammar& grammar();
/// A `pass`, `loft`, `cross` or `shoot`.
Cloned<Rule> kick_rule(const Parameters& given);
const TrackedSport& tracked_sport();

inline Parameter speed(double usual) {
  return Parameter::number("speed", 0.1, 100, usual, Parameter::Quantity::speed);
}

}  // namespace understudy::eleven
