#include "games/football/referee.hpp"

#include <algorithm>

#include "games/football/contact.hpp"
#include "games/football/fitted.hpp"
#include "games/football/lines.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

constexpr double recovery_seconds = 1;

bool is_sack(const World& world, double spot) {
  if (const std::optional<PlayerId> holder = world.ball.holder) {
    const std::string& role = world.players[*holder].role;
    if (role == "RB" || role == "WR" || role == "TE") return false;
  }
  return !world.ball.committed && spot < world.ball.lineup.x;
}

/// How often a second he would lose an equal. Only linemen stay on a block for long.
double shedding_rate(const World& world, const Player& blocker) {
  if (blocker.role != "OL") return world.ball.committed ? 1 : 1.5;
  return world.ball.committed ? 0.25 : 1.2;
}

/// A blocker loses his man now and then, and sooner if he is the weaker.
void shed_blocks(World& world, std::span<const Intent> intents, double time) {
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& blocker = world.players[id];
    if (blocker.team != 0 || !intents[id].blocking) continue;
    const Player& held = world.players[*intents[id].blocking];
    if (!within_reach(blocker, held)) continue;
    if (luck_of(world, id).chance(shedding_rate(world, blocker) * tick * power(held) / power(blocker))) {
      state_of(world).beaten_until[id] = time + recovery_seconds;
    }
  }
}

/// Whoever brings the carrier down on this tick. One who misses needs a moment to get up.
std::optional<PlayerId> tackler_of(World& world, std::span<const Intent> intents, PlayerId carrier,
                                   double time) {
  constexpr double misses = 1 / fitted::tackles_that_hold - 1;
  constexpr double from_a_block = 0.15;
  const Player& runner = world.players[carrier];
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& defender = world.players[id];
    double& beaten_until = state_of(world).beaten_until[id];
    if (defender.team == runner.team || beaten_until > time || !within_reach(defender, runner)) continue;
    const double chance = 1 / (1 + misses * power(runner) / power(defender));
    const bool blocked = is_blocked(world.players, intents, id);
    if (luck_of(world, id).chance(blocked ? from_a_block * chance : chance)) return id;
    beaten_until = time + recovery_seconds;
  }
  return std::nullopt;
}

}  // namespace

void officiate(World& world, std::span<const Intent> intents, double time) {
  const State& state = state_of(world);
  if (!state.referee || state.outcome || state.ball_track) return;
  if (state.collisions) shed_blocks(world, intents, time);
  if (!world.ball.holder) return;

  const PlayerId carrier = *world.ball.holder;
  const Player& runner = world.players[carrier];
  double spot = runner.position.x;
  if (spot > world.ball.lineup.x && !world.ball.committed) world.ball.committed = time;
  if (!lines::in_bounds(runner.position)) {
    world.events.push_back({"out_of_bounds", time, carrier});
  } else if (spot < lines::goal) {
    const auto tackler = state.collisions ? tackler_of(world, intents, carrier, time) : std::nullopt;
    if (!tackler) return;
    spot += std::max(0.0, runner.velocity.x) * fitted::falling_seconds;
    if (spot < lines::goal) world.events.push_back({"tackle", time, tackler});
  }
  call_down(world, time, carrier, spot);
}

void call_down(World& world, double time, std::optional<PlayerId> carrier, double spot) {
  const bool scored = spot >= lines::goal;
  const bool sack = is_sack(world, spot);
  if (sack) world.events.push_back({"sack", time, carrier});
  if (scored && !world.time_of("touchdown")) world.events.push_back({"touchdown", time, carrier});
  const char* carried = world.time_of("catch") ? "completion" : "run";
  blow_whistle(world, {.result = sack ? "sack" : carried,
                       .gained = (std::min(spot, lines::goal) - world.ball.lineup.x) / metres_per_yard,
                       .seconds = time,
                       .scored = scored,
                       .player = carrier});
}

void blow_whistle(World& world, Outcome outcome) {
  State& state = state_of(world);
  if (!state.referee) return;
  world.events.push_back({"whistle", outcome.seconds});
  state.outcome = std::move(outcome);
  for (PlayerId id = 0; id < world.orders.size(); ++id) state.halted[id] = world.orders[id].current;
}

void release_waiters(World& world) {
  State& state = state_of(world);
  if (!state.outcome || world.time > state.outcome->seconds + tick / 2) return;
  std::erase_if(state.halted, [&](const auto& his) { return world.orders[his.first].current != his.second; });
}

}  // namespace understudy::football
