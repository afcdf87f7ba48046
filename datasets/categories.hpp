#pragma once

#include <optional>
#include <set>
#include <string_view>

#include "core/schema.hpp"

namespace understudy {

/// Whole-number actions with at most this many values are choices, not amounts.
inline constexpr std::size_t few_values = 32;
/// More than this in a column are taken for ids or free text, unless a schema declares them.
inline constexpr std::size_t max_inferred_categories = 1000;

/// A choice among these ids and no others. It rests at 0, if that is one of them.
Actuator numbered_choice(std::string name, const std::set<double>& ids);

/// What all spellings of a word share, whatever their case, their kind of space, or the way that an accent is
/// stored.
std::string folded(std::string_view text);

/// The index of the category with this name; failing that, of the only one that is the same number or the
/// same word in another spelling.
std::optional<float> find_category(const Channel& channel, std::string_view name);

}  // namespace understudy
