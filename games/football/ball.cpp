#include "games/football/ball.hpp"

#include "games/football/passing.hpp"
#include "games/football/state.hpp"
#include "games/football/tracked_ball.hpp"

namespace understudy::football {
namespace {

constexpr double hand_off_distance = 2 * metres_per_yard;
constexpr double carrying_height = 1;
/// Seconds after the snap by which the blocking has given a run away.
constexpr double line_shows_run = 0.7;

void hand_to_next_carrier(World& world, State& state) {
  world.ball.holder = state.carriers.front();
  state.carriers.erase(state.carriers.begin());
}

void snap(World& world, State& state, double time) {
  for (Player& player : world.players) player.lineup = player.position;
  world.ball.lineup = world.ball.position;
  if (!state.carriers.empty()) hand_to_next_carrier(world, state);
  if (state.referee && !state.carriers.empty()) world.ball.committed = time + line_shows_run;
}

}  // namespace

void follow_play(World& world, double time) {
  State& state = state_of(world);
  Ball& ball = world.ball;
  if (state.ball_track) {
    ball.position = state.ball_track->position(time);
    ball.velocity = state.ball_track->velocity(time);
    if (ball.landing) judge_landing(world, time);
  } else if (ball.landing) {
    fly_pass(world, time);
  } else if (ball.holder) {
    const Player& holder = world.players[*ball.holder];
    ball.position = {holder.position, carrying_height};
    ball.velocity = {holder.velocity, 0};
    if (!state.carriers.empty() && !state.outcome &&
        glm::distance(holder.position, world.players[state.carriers.front()].position) < hand_off_distance) {
      hand_to_next_carrier(world, state);
      world.events.push_back({"handoff", time, ball.holder});
    }
  }
  while (!state.upcoming.empty() && state.upcoming.front().time < time + tick / 2) {
    const std::string name = state.upcoming.front().name;
    world.events.push_back({name, time});
    state.upcoming.erase(state.upcoming.begin());
    if (name == "snap") snap(world, state, time);
    if (state.ball_track) read_tracked_event(world, name, time);
  }
}

}  // namespace understudy::football
