#include "games/soccer/referee.hpp"

#include <algorithm>

#include "games/soccer/ball.hpp"
#include "games/soccer/state.hpp"

namespace understudy::soccer {
namespace {

constexpr long kick_period = 7;     // Ticks, or one more by chance: eight kick decisions a second.
constexpr long release_ticks = 15;  // For which opponents and keeper leave a keeper's pass alone.
constexpr long walk_back_limit = 7L * ticks_per_second;
constexpr long stall_limit = 8L * ticks_per_second;
constexpr double stall_range = 2;
constexpr double on_spot_range = 1;
constexpr double seat_margin = 0.5;  // Keeps the seat from flickering between two players.

bool in_reach(const World& world, PlayerId player, double range) {
  return within(world.players[player].position, Vec2(world.ball.position), range);
}

void note_touch(World& world, const Touch& touch) {
  State& state = state_of(world);
  Referee& referee = state.referee;
  const int team = team_of(touch.player);
  if (!referee.in_control(team)) referee.control_began = world.tick;
  state.tallies[team].count_touch(touch, referee.touch);
  referee.touch = touch;
  if (touch.kick != Kick::dribble) {
    world.announce(!touch.kick ? "catch" : touch.kick == Kick::shot ? "shot" : "pass", touch.player);
  }
}

void kick(World& world, PlayerId player, const Intent::Strike& strike) {
  Referee& referee = state_of(world).referee;
  const Vec2 ball(world.ball.position);
  if (std::exchange(world.ball.holder, std::nullopt)) {
    const Vec2 way = strike.aim - ball;
    world.ball.velocity = Vec3(direction_of(way) * kick_speed(strike.kind, glm::length(way)), 0);
    for (PlayerId other = 0; other < referee.ready_at.size(); ++other) {
      if (other == player || team_of(other) != team_of(player))
        referee.ready_at[other] = world.tick + release_ticks;
    }
  } else {
    world.ball.velocity = Vec3(kicked_velocity(world.players[player], ball, strike, referee.random), 0);
  }
  note_touch(world, {player, strike.kind, world.tick, ball, strike.aim});
}

/// Of those who kick on one tick, a random one gets the ball. Declining a kick uses up the timer too.
void settle_kicks(World& world, std::span<const Intent> intents) {
  Referee& referee = state_of(world).referee;
  PlayerId winner = 0;
  std::size_t kickers = 0;
  for (PlayerId player = 0; player < intents.size(); ++player) {
    if (!can_kick(world, player)) continue;
    referee.ready_at[player] = world.tick + kick_period + static_cast<long>(referee.random.below(2));
    if (intents[player].strike && referee.random.below(++kickers) == 0) winner = player;
  }
  if (kickers > 0) kick(world, winner, *intents[winner].strike);
}

void begin_period(World& world, bool stopped) {
  Referee& referee = state_of(world).referee;
  referee.stopped = stopped;
  referee.period_began = referee.control_began = referee.lingering_since = world.tick + 1;
  referee.touch.reset();
  referee.lingering_at = {};
  world.ball = {};
}

void stop_play(World& world, const char* why, std::optional<PlayerId> player = {}) {
  world.announce(why, player);
  begin_period(world, true);
}

/// Nobody can hold up a kick-off or steal a start: when time is up, stragglers are put on their spots.
void await_kick_off(World& world) {
  const auto ready = [](const Player& player) {
    return within(player.position, player.lineup, on_spot_range);
  };
  const bool time_up = world.tick - referee_of(world).period_began >= walk_back_limit;
  if (!time_up && !std::ranges::all_of(world.players, ready)) return;
  for (Player& player : world.players) {
    if (ready(player)) continue;
    player.position = player.lineup;
    player.velocity = {};
  }
  world.announce("kick_off");
  begin_period(world, false);
}

void allow_catch(World& world) {
  for (const PlayerId player : {player_of(0, keeper), player_of(1, keeper)}) {
    if (world.tick < referee_of(world).ready_at[player] || !in_reach(world, player, trapping_range)) continue;
    world.ball.holder = player;
    world.ball.velocity = {};
    note_touch(world, {player, std::nullopt, world.tick, Vec2(world.ball.position)});
    return;
  }
}

void judge_play(World& world) {
  State& state = state_of(world);
  Referee& referee = state.referee;
  if (!on_pitch(Vec2(world.ball.position))) return stop_play(world, "out");
  roll(world.ball);
  const Vec2 ball(world.ball.position);
  if (std::abs(ball.x) >= half_length) {
    Tally& scorers = state.tallies[ball.x > 0 ? 0 : 1];
    Tally& others = state.tallies[ball.x > 0 ? 1 : 0];
    if (others.goals > scorers.goals++) ++others.conceded_while_ahead;
    return stop_play(world, "goal", referee.touch ? std::optional(referee.touch->player) : std::nullopt);
  }
  if (!world.ball.holder) allow_catch(world);
  if (!within(ball, referee.lingering_at, stall_range)) {
    referee.lingering_at = ball;
    referee.lingering_since = world.tick;
  } else if (world.tick - referee.lingering_since >= stall_limit) {
    stop_play(world, "stall");
  }
}

void update_seats(World& world) {
  for (const int team : {0, 1}) {
    const auto distance = [&](Shirt shirt) {
      return glm::distance(world.players[player_of(team, shirt)].position, Vec2(world.ball.position));
    };
    Shirt& seat = state_of(world).referee.nearest_seat[team];
    const Shirt nearest = std::ranges::min(field_shirts, {}, distance);
    if (distance(nearest) < distance(seat) - seat_margin) seat = nearest;
  }
}

}  // namespace

World kick_off_world(std::uint64_t seed) {
  World world;
  world.random = Random(seed);
  State state;
  state.referee.random = Random(world.random.next());
  for (const int team : {0, 1}) {
    state.plans[team].random = Random(world.random.next());
    for (Shirt shirt = 0; shirt < team_size; ++shirt) {
      Player& player = world.players.emplace_back();
      player.name = (team == 0 ? "red" : "blue") + std::to_string(shirt + 1);
      player.role = shirt == keeper ? "keeper" : is_attacker(shirt) ? "attacker" : "defender";
      player.team = team;
      player.lineup =
          turned_for(team, region_centre(shirt == keeper ? keeper_region : kick_off_formation[shirt - 1]));
      // A little apart from the spot, so that no two matches open alike.
      player.position =
          player.lineup + Vec2{world.random.uniform(-0.4, 0.4), world.random.uniform(-0.4, 0.4)};
      player.heading = direction_of(-player.position);
      player.top_speed = running_speed;
    }
  }
  world.orders.resize(world.players.size());
  world.game_state = state;
  world.announce("kick_off");
  return world;
}

bool can_kick(const World& world, PlayerId player) {
  if (world.ball.holder || shirt_of(player) == keeper) return world.ball.holder == player;
  if (!in_reach(world, player, kicking_range)) return false;
  const Referee& referee = referee_of(world);
  return !referee.stopped && world.tick >= referee.ready_at[player] &&
         facing(world.players[player], Vec2(world.ball.position)) > 0;
}

bool decides(const World& world, PlayerId player) {
  return shirt_of(player) == keeper || referee_of(world).on_the_clock(world.tick) || can_kick(world, player);
}

void advance(World& world, std::span<const Intent> intents) {
  State& state = state_of(world);
  const Referee& referee = state.referee;
  settle_kicks(world, intents);
  move_players(world, intents, referee.touch ? std::optional(referee.touch->player) : std::nullopt);
  if (referee.stopped) {
    await_kick_off(world);
  } else {
    judge_play(world);
  }
  if (!referee.on_the_clock(world.tick + 1)) return;
  update_seats(world);
  if (!referee.touch) return;
  for (const int team : {0, 1})
    state.tallies[team].count_positions(View(world, team), referee.in_control(team));
}

}  // namespace understudy::soccer
