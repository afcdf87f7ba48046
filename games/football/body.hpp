#pragma once

#include <string_view>

#include "engine/world.hpp"

namespace understudy::football {

inline constexpr double kilograms_per_pound = 0.45359237;

/// A player's build, as a coach gives it.
struct Body {
  double forty = 0;  ///< Seconds for the 40-yard dash; more than the 2 that reaching top speed takes.
  double pounds = 0;
  double strength = 0;

  static Body typical_of(std::string_view role);
  /// Sets his acceleration, top speed, mass and strength.
  void give_to(Player& player) const;
};

}  // namespace understudy::football
