#pragma once

#include <optional>
#include <string>

#include "sim/world.hpp"

namespace understudy {

/// Whom or what a rule is about: a player's name, or "ball". It is looked up afresh on each tick.
struct Target {
  static constexpr std::string_view ball = "ball";

  struct Sighting {
    Vec2 position{};
    Vec2 velocity{};
    std::optional<PlayerId> player;  ///< For the ball, whoever holds it.
  };

  std::string name;

  /// Nothing if no such player is on the field.
  std::optional<Sighting> find(const World& world) const;
};

}  // namespace understudy
