#pragma once

#include "core/schema.hpp"

namespace understudy {

/// An array sensor named after a category actuator, with this ending, is its mask: a 0 forbids the category
/// that has that place in the list, or that number if the categories are numbers.
inline constexpr std::string_view mask_ending = ".allowed";

/// Nullptr if it has none.
const Sensor* mask_of(const Schema& schema, const Actuator& actuator);
/// A mask that is absent, or too short, forbids nothing.
bool allows(ValueView mask, const Actuator& actuator, std::size_t category);
/// If the category is forbidden, puts the first one that is not in its place, and returns false.
bool keep_allowed(ValueView mask, const Actuator& actuator, float& category);

}  // namespace understudy
