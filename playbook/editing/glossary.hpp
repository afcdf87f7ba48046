#pragma once

#include "engine/play/rule_type.hpp"

// How rules are put to a coach. A rule or parameter that is not listed here goes by its own name.
namespace understudy {

struct Term {
  std::string label;
  std::string about;
};

Term term_for(const RuleType& type, const Parameter& parameter);

/// What a number's slider should span, as x to y in the play's units. The parameter may allow more.
Vec2 usual_range(const Parameter& parameter);

/// "out_of_bounds" as "Out of bounds".
std::string worded(std::string_view name);

}  // namespace understudy
