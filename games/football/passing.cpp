#include <algorithm>
#include <cmath>

#include "engine/rules/target.hpp"
#include "games/football/ball.hpp"
#include "games/football/lines.hpp"
#include "games/football/reads.hpp"
#include "games/football/referee.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

/// The farthest from the ball that a player can still catch it.
constexpr double catching_reach = 1.6;
/// How often a defender who wins the ball also holds on to it.
constexpr double defenders_hands = 0.2;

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
  constexpr double sure_hands = 0.92;
  constexpr double when_blanketed = 0.25;
  constexpr double alone = 3;
  if (!pass.receiver || !lines::in_bounds(pass.flight.to)) return come_down(world, time, "incompletion");
  const Vec2 contested = pass.flight.contested();
  const auto defender =
      nearest_player(world, contested, [](const Player& player) { return player.team != 0; });
  const double cover = defender ? glm::distance(world.players[*defender].position, contested) : INFINITY;
  const double stretch = gap_to_ball(world, *pass.receiver) / catching_reach;
  const double chance = std::lerp(when_blanketed, sure_hands, std::min(1.0, cover / alone));
  Random luck = luck_of(world, *pass.receiver);
  if (luck.chance(chance * (1 - std::pow(stretch, 4)))) return come_down(world, time, "catch", pass.receiver);
  if (cover < catching_reach * std::min(1.0, stretch + 0.25)) return break_up(world, time, *defender, luck);
  come_down(world, time, "incompletion");
}

/// The standard deviation of where it comes down: a metre, on a pass of 25.
double scatter_of(const Flight& flight, bool hurried) {
  const double length = flight.length();
  return (0.15 + 0.02 * length + 0.0007 * length * length) * (hurried ? 1.6 : 1);
}

}  // namespace

void throw_pass(World& world, std::span<const Intent> intents, double time) {
  State& state = state_of(world);
  Ball& ball = world.ball;
  if (!ball.holder || state.pass || state.outcome || !intents[*ball.holder].strike) return;
  const PlayerId passer = *ball.holder;
  const Intent::Strike& strike = *intents[passer].strike;
  Flight flight{world.players[passer].position, strike.aim};
  if (flight.from.x > ball.lineup.x) return;

  const double scatter = scatter_of(flight, under_pressure(world, passer));
  Random luck = luck_of(world, passer);
  flight.to += scatter * Vec2{luck.normal(), luck.normal()};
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
