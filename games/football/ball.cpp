#include "games/football/ball.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/rules/target.hpp"
#include "games/football/lines.hpp"
#include "games/football/referee.hpp"
#include "games/football/state.hpp"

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

std::string in_our_words(const std::string& name) {
  static const std::map<std::string_view, std::string> ours{{"pass_forward", "pass"},
                                                            {"pass_shovel", "pass"},
                                                            {"pass_outcome_caught", "catch"},
                                                            {"pass_outcome_touchdown", "catch"},
                                                            {"pass_outcome_incomplete", "incompletion"},
                                                            {"pass_outcome_interception", "interception"},
                                                            {"qb_spike", "incompletion"},
                                                            {"fumble_defense_recovered", "fumble"},
                                                            {"safety", "tackle"},
                                                            {"qb_sack", "tackle"},
                                                            {"qb_strip_sack", "tackle"}};
  const auto found = ours.find(name);
  return found != ours.end() ? found->second : name;
}

/// Acts on an event that has just come up for a ball on a track. A referee also calls it by its name in
/// plays.
void read_tracked_event(World& world, const std::string& name, double time) {
  const std::string event = in_our_words(name);
  const bool lost = event == "incompletion" || event == "interception" || event == "fumble";
  Ball& ball = world.ball;
  if (event == "pass" || event == "handoff" || event == "run") ball.committed = time;
  if (event == "pass") ball.landing = {ball.position, time};
  if (event == "pass_arrived" || event == "catch" || lost) ball.landing.reset();

  const State& state = state_of(world);
  if (!state.referee || state.outcome) return;
  if (event != name) world.events.push_back({event, time});
  const std::optional<PlayerId> carrier = carrier_of(world);
  if (lost) {
    blow_whistle(world, {.result = event, .seconds = time});
  } else if (event == "touchdown" || name == "pass_outcome_touchdown") {
    call_down(world, time, carrier, lines::goal);
  } else if (event == "tackle" || event == "out_of_bounds") {
    call_down(world, time, carrier, ball.position.x);
  }
}

/// Judges where a tracked pass will come down, by its flight so far and where the receivers are heading.
void judge_landing(World& world, double time) {
  constexpr double longest_flight = 3;
  const Vec2 position = world.ball.position;
  const Vec2 velocity = world.ball.velocity;
  double least = INFINITY;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& player = world.players[id];
    if (player.team != 0 || player.role == "OL" || player.role == "QB") continue;
    const Vec2 offset = player.position - position;
    const Vec2 closing = velocity - player.velocity;
    const double seconds =
        std::clamp(glm::dot(offset, closing) / (glm::dot(closing, closing) + 1e-9), 0.0, longest_flight);
    const double miss = glm::distance(offset, closing * seconds);
    if (miss >= least) continue;
    least = miss;
    world.ball.landing = {player.position + player.velocity * seconds, time + seconds, id};
  }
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
  } else if (state.outcome && world.time_of("tackle")) {
    // The runner falls forward, and takes the ball to where it is spotted.
    const double left = ball.lineup.x + state.outcome->gained * metres_per_yard - ball.position.x;
    ball.velocity = {std::max(0.0, std::min(ball.velocity.x, left / tick)), 0, 0};
    ball.position += ball.velocity * tick;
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
