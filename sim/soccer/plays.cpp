#include "sim/soccer/plays.hpp"

#include <algorithm>

#include "datasets/refusal.hpp"
#include "sim/soccer/state.hpp"

namespace understudy::soccer {

const Grammar& grammar() {
  static const Grammar soccer{.parallel = {{"avoid", "route"},
                                           {"avoid", "pursue"},
                                           {"avoid", "cover"},
                                           {"avoid", "shadow"},
                                           {"avoid", "zone"},
                                           {"avoid", "avoid"},
                                           {"leverage", "pursue"},
                                           {"leverage", "cover"},
                                           {"leverage", "shadow"}},
                              .mates_only = {"pass"},
                              .events = {"kick_off", "pass", "shot", "catch", "goal", "stall", "out"},
                              .roster = {.teams = {"Red", "Blue"}}};
  return soccer;
}

void set_up(const Play& play, World& world) {
  const World usual = kick_off_world(world.random.next());
  if (!std::ranges::equal(world.players, usual.players, {}, &Player::team, &Player::team)) {
    throw Refusal("a soccer play lists five players of team 0 and then five of team 1, each keeper first");
  }
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    world.players[id].lineup = usual.players[id].lineup;
    world.players[id].top_speed = running_speed;
  }
  State state = state_of(usual);
  if (!play.ball.track.empty()) state.ball_track.emplace(play.ball.track, play.ball.frame_rate);
  for (const Play::Cue& cue : play.cues) state.cues.push_back({cue.event, cue.time});
  std::ranges::stable_sort(state.cues, {}, &Event::time);
  std::ranges::reverse(state.cues);
  world.game_state = std::move(state);
}

void advance_play(World& world, std::span<const Intent> intents) {
  State& state = state_of(world);
  for (; !state.cues.empty() && state.cues.back().time < world.time + tick_length / 2;
       state.cues.pop_back()) {
    world.announce(state.cues.back().name);
  }
  if (!state.ball_track) return advance(world, intents);
  move_players(world, intents, std::nullopt);
  world.ball.position = state.ball_track->position(world.time + tick_length);
  world.ball.velocity = state.ball_track->velocity(world.time + tick_length);
}

}  // namespace understudy::soccer
