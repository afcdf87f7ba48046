#pragma once

#include <any>

#include "engine/track.hpp"
#include "games/soccer/referee.hpp"
#include "games/soccer/tally.hpp"
#include "games/soccer/team_plan.hpp"

namespace understudy::soccer {

/// A soccer World's `game_state`.
struct State {
  Referee referee;
  std::array<Tally, 2> tallies;
  std::array<TeamPlan, 2> plans;  ///< The scripted players' shared notes. No sensor reads them.

  std::optional<Track<Vec3>> ball_track;  ///< A play's.
  std::vector<Event> cues;                ///< Those of a play that are still to come, last first.
};

inline State& state_of(World& world) {
  return std::any_cast<State&>(world.game_state);
}
inline const State& state_of(const World& world) {
  return std::any_cast<const State&>(world.game_state);
}
inline const Referee& referee_of(const World& world) {
  return state_of(world).referee;
}

}  // namespace understudy::soccer
