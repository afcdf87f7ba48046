#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/world.hpp"

namespace understudy {

/// Whom or what a rule is about: a player's name, "ball" or "carrier", and in a team play a role, the nearest
/// opponent or one of the game's places. It is looked up afresh on each tick.
struct Target {
  static constexpr std::string_view ball = "ball";
  static constexpr std::string_view carrier = "carrier";  ///< Unless a player has that name.
  static constexpr std::string_view nearest_opponent = "nearest_opponent";

  struct Sighting {
    Vec2 position{};
    Vec2 velocity{};
    std::optional<PlayerId> player;  ///< For the ball, whoever holds it.
  };

  std::string name;

  /// Nothing if no such player is on the field.
  std::optional<Sighting> find(const World& world) const;
  std::optional<Sighting> find(const Turn& turn) const;
};

/// Who has the ball, or is being passed it. A ball on a track is had by the nearest of team 0.
std::optional<PlayerId> carrier_of(const World& world);

/// The nearest to the point of the players who count, if one is within the range.
std::optional<PlayerId> nearest_player(const World& world, Vec2 point,
                                       const std::function<bool(const Player&)>& counts,
                                       double range = INFINITY);

}  // namespace understudy
