#pragma once

#include <string_view>

#include "engine/play/grammar.hpp"
#include "engine/world.hpp"

namespace understudy::football {

inline constexpr double kilograms_per_pound = 0.45359237;

struct Level {
  std::string name;
  double slower = 1;      ///< Times a professional's 40-yard time.
  double lighter = 1;     ///< Times his weight.
  double hash_inset = 0;  ///< Metres from each sideline.
};

/// Professionals come first.
const std::vector<Level>& levels();
/// The first, unless the name is another's.
const Level& level_named(std::string_view name);

Roster::Build typical_build(std::string_view role, std::string_view level = {});

/// Sets how he runs and turns, and his mass and strength.
void set_build(Player& player, const Roster::Build& build);

}  // namespace understudy::football
