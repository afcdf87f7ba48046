#pragma once

#include <memory>

#include "engine/world.hpp"
#include "games/squad/walks.hpp"

namespace understudy::squad {

inline constexpr int ticks_per_second = 30;
inline constexpr double tick = 1.0 / ticks_per_second;
inline constexpr int ticks_per_decision = 3;
inline constexpr double standing_speed = 0.5;  ///< Above it he counts as moving.
inline constexpr double walking_speed = 2.5;
inline constexpr double running_speed = 5;
inline constexpr double mission_seconds = 180;
inline constexpr int full_health = 3;

/// A map with what is worked out once for it.
struct Terrain {
  explicit Terrain(Map from);
  Terrain(const Terrain&) = delete;
  Terrain& operator=(const Terrain&) = delete;

  Map map;
  Walks to_objective;
  std::vector<Walks> to_threats;
};

struct Soldier {
  // What he was last told. His body listens only on decisions, whoever drives him.
  std::optional<Vec2> destination;
  Vec2 waypoint{};
  double speed = 0;
  std::optional<Vec2> aim;

  int health = full_health;
  double pinned = 0;  ///< From 0 to 1, by the fire that he is under.
  double fired_at = -INFINITY;
  Vec2 shot_end{};
  bool known = false;  ///< A threat who has given himself away.

  std::optional<Vec2> claim;  ///< The cover that his rule has picked. No sensor reads it.
};

/// A squad World's `game_state`. The squad's players come first, then the threats.
struct State {
  std::shared_ptr<const Terrain> terrain;  ///< Null in a glimpse.
  Vec2 objective{};
  std::vector<Soldier> soldiers;
  double contact_since = 0;
  std::optional<Outcome> outcome;
};

inline State& state_of(World& world) {
  return std::any_cast<State&>(world.game_state);
}
inline const State& state_of(const World& world) {
  return std::any_cast<const State&>(world.game_state);
}
inline const Map& map_of(const World& world) {
  return state_of(world).terrain->map;
}

}  // namespace understudy::squad
