#include <algorithm>
#include <cmath>

#include "engine/rules/target.hpp"
#include "games/football/ball.hpp"
#include "games/football/fitted.hpp"
#include "games/football/lines.hpp"
#include "games/football/referee.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

/// The farthest from the ball that a player can still catch it.
constexpr double catching_reach = 2;
/// How often a defender who wins the ball also holds on to it.
constexpr double defenders_hands = 0.1;

double gap_to_ball(const World& world, PlayerId player) {
  return glm::distance(world.players[player].position, Vec2(world.ball.position));
}

void come_down(World& world, double time, const std::string& event, std::optional<PlayerId> catcher = {}) {
  world.ball.landing.reset();
  world.ball.holder = catcher;
  world.events.push_back({event, time, catcher});
  if (event == "catch") return;
  if (!catcher) world.ball = {.position = {Vec2(world.ball.position), 0}, .lineup = world.ball.lineup};
  blow_whistle(world, {.result = event, .seconds = time, .player = state_of(world).pass->receiver});
}

void break_up(World& world, double time, PlayerId defender, Random& luck) {
  if (luck.chance(defenders_hands)) return come_down(world, time, "interception", defender);
  come_down(world, time, "incompletion");
}

/// A defender whom the ball passes low and close gets one go at it. A passer throws around the linemen.
void run_the_gauntlet(World& world, Pass& pass, double time) {
  constexpr double arm = 0.7;
  constexpr double gets_a_hand_up = 0.4;
  if (world.ball.position.z > Flight::reach || time - pass.thrown < pass.flight.seconds() / 2) return;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& player = world.players[id];
    if (player.team == 0 || player.role == "DL" || gap_to_ball(world, id) > arm) continue;
    const bool at_the_catch = glm::distance(player.position, pass.flight.to) < catching_reach;
    if (at_the_catch || !pass.tried.insert(id).second) continue;
    if (Random luck = luck_of(world, id); luck.chance(gets_a_hand_up)) return break_up(world, time, id, luck);
  }
}

void arrive(World& world, const Pass& pass, double time) {
  if (!pass.receiver || !lines::in_bounds(pass.flight.to)) return come_down(world, time, "incompletion");
  const Vec2 hands = world.players[*pass.receiver].position;
  const auto defender = nearest_player(world, hands, [](const Player& player) { return player.team != 0; });
  const double separation = defender ? glm::distance(world.players[*defender].position, hands) : INFINITY;
  Random luck = luck_of(world, *pass.receiver);
  if (gap_to_ball(world, *pass.receiver) < catching_reach &&
      luck.chance(fitted::completion_chance(pass.flight.to.x - world.ball.lineup.x, separation)))
    return come_down(world, time, "catch", pass.receiver);
  if (defender && gap_to_ball(world, *defender) < catching_reach)
    return break_up(world, time, *defender, luck);
  come_down(world, time, "incompletion");
}

}  // namespace

void throw_pass(World& world, std::span<const Intent> intents, double time) {
  State& state = state_of(world);
  Ball& ball = world.ball;
  if (!ball.holder || state.pass || state.outcome || !intents[*ball.holder].strike) return;
  const PlayerId passer = *ball.holder;
  const Intent::Strike& strike = *intents[passer].strike;
  const Flight flight{world.players[passer].position, strike.aim};
  if (flight.from.x > ball.lineup.x) return;

  state.pass = {flight, time, strike.receiver};
  state.carriers.clear();
  ball.holder.reset();
  ball.landing = {flight.to, time + flight.seconds(), strike.receiver};
  ball.committed = time;
  world.events.push_back({"pass", time, passer});
}

void fly_pass(World& world, double time) {
  Ball& ball = world.ball;
  Pass& pass = *state_of(world).pass;
  const double flown = std::min(time - pass.thrown, pass.flight.seconds());
  ball.position = pass.flight.position(flown);
  ball.velocity = pass.flight.velocity(flown);
  if (flown < pass.flight.seconds()) return run_the_gauntlet(world, pass, time);
  arrive(world, pass, time);
}

}  // namespace understudy::football
