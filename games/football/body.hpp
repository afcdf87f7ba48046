#pragma once

#include <string_view>

#include "engine/play/grammar.hpp"
#include "engine/world.hpp"

namespace understudy::football {

inline constexpr double kilograms_per_pound = 0.45359237;

Roster::Build typical_build(std::string_view role);

/// Sets his acceleration, top speed, mass and strength. A 40-yard dash must take more than the 2 seconds that
/// reaching top speed does.
void set_build(Player& player, const Roster::Build& build);

}  // namespace understudy::football
