#pragma once

#include <optional>
#include <set>
#include <vector>

#include "sim/track.hpp"
#include "sim/world.hpp"

namespace understudy::football {

inline constexpr int ticks_per_second = 50;
inline constexpr double tick = 1.0 / ticks_per_second;

/// What football keeps in World::game_state.
struct State {
  bool collisions = true;
  std::vector<Event> upcoming;            ///< In order of time.
  std::optional<Track<Vec3>> ball_track;  ///< Without one, the ball goes with its holder.
  std::vector<PlayerId> carriers;  ///< Still to get the ball: the first at the snap, the rest by hand-off.
  std::set<PlayerId> timed;  ///< Those with a stated 40-yard time, whose top speed holds under any rule.
};

inline State& state_of(World& world) {
  return std::any_cast<State&>(world.game_state);
}

}  // namespace understudy::football
