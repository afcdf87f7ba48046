#include "games/eleven/drill.hpp"

#include "engine/rules/chase.hpp"
#include "games/eleven/ball.hpp"
#include "games/eleven/pitch.hpp"
#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

constexpr double at_his_foot = 0.9;  // How far ahead of him he keeps the ball.
constexpr double head_height = 2.2;

void blow(World& world, std::string call, std::optional<PlayerId> player) {
  world.announce(std::move(call), player);
  world.ball.landing.reset();
  drill_of(world).whistle = world.time;
}

/// One with no rule stands like a mannequin, unless he is in goal.
bool may_win_it(const World& world, PlayerId player, PlayerId from) {
  const Player& self = world.players[player];
  return drill_of(world).board.live && !self.neutral && self.team != world.players[from].team &&
         (!in_field(self) || world.orders[player].rule_name() != "none") && player != drill_of(world).fetcher;
}

void take(World& world, PlayerId player) {
  world.ball.holder = player;
  world.ball.landing.reset();
  Drill& drill = drill_of(world);
  drill.taken_at = world.time;
  drill.pressed_for = 0;
  drill.fetcher.reset();
}

void strike(World& world, PlayerId kicker, Intent::Strike kicked) {
  Drill& drill = drill_of(world);
  const std::string& restart = drill.set_piece_to_come() ? drill.board.restart : std::string();
  const bool exempt = restart == "corner" || restart == "throw-in" || restart == "goal kick";
  const int team = world.players[kicker].team;
  const double line = offside_line(world, team);
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& player = world.players[id];
    drill.offside[id] = drill.board.offside && !exempt && player.team == team && !player.neutral &&
                        turned_for(team, player.position - Vec2(line, 0)).x > 0;
  }
  if (restart == "throw-in") {
    world.ball.position.z = head_height;
    kicked.kind = loft;
  }
  kick(world, kicker, kicked);
  drill.fetcher = kicked.receiver;
  drill.wanted.reset();
  ++drill.kicks;
}

void carry(World& world, PlayerId holder, const Intent& intent) {
  constexpr double tackling_reach = 1.1;
  constexpr double tackling_seconds = 0.5;
  constexpr double falling_speed = 5;
  Drill& drill = drill_of(world);
  Ball& ball = world.ball;
  const Player& self = world.players[holder];
  if (intent.strike) return strike(world, holder, *intent.strike);
  const Vec3 foot(self.position + self.heading * at_his_foot,
                  std::max(0.0, ball.position.z - falling_speed * tick));
  // A dead ball stays on its spot.
  if (!drill.set_piece_to_come()) ball.position = glm::mix(ball.position, foot, Vec3(0.3, 0.3, 1));
  ball.velocity = {self.velocity, 0};
  for (PlayerId id = 0; id < world.players.size() && !drill.whistle; ++id) {
    if (!may_win_it(world, id, holder) ||
        glm::distance(world.players[id].position, Vec2(ball.position)) > tackling_reach)
      continue;
    drill.pressed_for += tick;
    if (drill.pressed_for < tackling_seconds) return;
    take(world, id);
    return blow(world, "tackle", id);
  }
}

bool crosses(const Goal& goal, Vec2 from, Vec2 to) {
  const auto side = [](Vec2 a, Vec2 b, Vec2 point) { return glm::dot(left_of(b - a), point - a) > 0; };
  return side(goal[0], goal[1], from) != side(goal[0], goal[1], to) &&
         side(from, to, goal[0]) != side(from, to, goal[1]);
}

void fly(World& world) {
  constexpr double receiving_reach = 1.2;
  constexpr double stealing_reach = 0.7;
  constexpr double keepers_reach = 1.3;
  Drill& drill = drill_of(world);
  Ball& ball = world.ball;
  const Vec2 before = ball.position;
  roll(ball);
  if (drill.whistle) {
    ball.velocity *= Vec3(0.7, 0.7, 1);  // The net, or someone's boot, stops it.
    return;
  }
  const auto within = [&](PlayerId player, double reach) {
    return ball.position.z < head_height &&
           glm::distance(world.players[player].position, Vec2(ball.position)) < reach;
  };
  if (const std::optional<PlayerId> receiver = drill.fetcher;
      receiver && within(*receiver, receiving_reach)) {
    take(world, *receiver);
    if (drill.offside[*receiver]) blow(world, "offside", receiver);
    return;
  }
  const std::optional<PlayerId> kicker = state_of(world).last_kicker;
  for (PlayerId id = 0; kicker && id < world.players.size(); ++id) {
    const bool keeper = !in_field(world.players[id]);
    if (!may_win_it(world, id, *kicker) || !within(id, keeper ? keepers_reach : stealing_reach)) continue;
    take(world, id);
    return blow(world, keeper ? "save" : "interception", id);
  }
  // A pass may go through a gate, or to a player who stands outside the lines.
  if (!kicker || drill.fetcher) return;
  if (std::ranges::any_of(goals_of(drill.board),
                          [&](const Goal& goal) { return crosses(goal, before, ball.position); }))
    return blow(world, "goal", kicker);
  const Vec2 half = size_of(drill.board) / 2.0;
  if (world.time > ball.landing->time + 0.2 && !Box{-half, half}.holds(ball.position))
    blow(world, "out", kicker);
}

/// Those who stand watch the ball, and the man on it looks at his receiver.
void turn_heads(World& world) {
  constexpr double turning = 0.2;
  const std::optional<PlayerId> wanted = drill_of(world).wanted;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    Player& player = world.players[id];
    if (glm::length(player.velocity) > 0.5 || (world.ball.holder == id && !wanted)) continue;
    const Vec2 way = (world.ball.holder == id ? world.players[*wanted].position : Vec2(world.ball.position)) -
                     player.position;
    const double angle = std::atan2(glm::dot(left_of(player.heading), way), glm::dot(player.heading, way));
    player.heading = rotated(player.heading, std::clamp(angle, -turning, turning));
  }
}

/// Whether anything that was drawn is still going on. Reacting to it does not count.
bool in_action(const World& world) {
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Orders& orders = world.orders[id];
    const std::string_view rule = orders.rule_name();
    if (orders.part != Orders::Part::apart || rule == "run" || rule == "route" || rule == "track" ||
        (rule != "none" && (world.ball.holder == id || orders.current + 1 < orders.steps.size()) &&
         world.time < drill_of(world).taken_at + 10))
      return true;
  }
  return !world.ball.holder && drill_of(world).fetcher;
}

}  // namespace

Intent with_instinct(const World& world, PlayerId player, const Intent& intent) {
  constexpr double time_to_adjust = 0.8;
  const Drill& drill = drill_of(world);
  const Player& self = world.players[player];
  const Ball& ball = world.ball;
  if (intent.placement) return intent;
  if (drill.whistle) return {};
  if (drill.fetcher == player) {
    const double left = ball.landing ? ball.landing->time - world.time : 0;
    if (left <= 0) return {.destination = Vec2(ball.position + ball.velocity * 0.4), .arrive = false};
    if (left < time_to_adjust || !(intent.destination || intent.acceleration))
      return meeting(self, *ball.landing, world.time);
  }
  // A keeper who is part of the passing stays where he was put.
  if (in_field(self) || !drill.steps[player].empty() || world.orders[player].part != Orders::Part::apart ||
      ball.holder == player || !drill.board.lines)
    return intent;
  const Vec2 goal = turned_for(self.team, {-size_of(drill.board).x / 2, 0});
  const bool shot = ball.landing && !ball.landing->receiver;
  const Vec2 way = direction_of(Vec2(ball.position) - goal);
  if (shot && drill.board.live) return {.destination = Vec2(self.position.x, ball.landing->point.y)};
  return shot ? Intent{} : Intent{.destination = goal + way * glm::distance(self.lineup, goal), .speed = 4};
}

void referee(World& world, std::span<const Intent> intents) {
  Drill& drill = drill_of(world);
  for (; !drill.cues.empty() && drill.cues.back().time < world.time + tick / 2; drill.cues.pop_back())
    world.announce(drill.cues.back().name);
  turn_heads(world);
  if (const std::optional<PlayerId> holder = world.ball.holder) {
    carry(world, *holder, drill.whistle ? Intent{} : intents[*holder]);
  } else {
    fly(world);
  }
  if (in_action(world) || world.ball.landing) drill.last_action = world.time;
}

bool drill_is_over(const World& world) {
  constexpr double pause = 1.5;
  constexpr double with_nothing_drawn = 8.5;
  const Drill& drill = drill_of(world);
  return world.time >
         drill.whistle.value_or(drill.last_action > 0 ? drill.last_action : with_nothing_drawn) + pause;
}

double offside_line(const World& world, int team) {
  std::vector<double> depths{0, 0};
  for (const Player& player : world.players) {
    if (player.team != team && !player.neutral) depths.push_back(turned_for(team, player.position).x);
  }
  std::ranges::sort(depths, std::greater());
  return turned_for(team, {std::max(depths[1], turned_for(team, world.ball.position).x), 0}).x;
}

Vec2 shot_aim(const Board& board, int team, Vec2 from) {
  const std::optional<Goal> goal = goal_for(board, team, from);
  if (!goal) return turned_for(team, {size_of(board).x / 2, 0});
  const bool first_is_far = glm::distance((*goal)[0], from) > glm::distance((*goal)[1], from);
  return glm::mix((*goal)[0], (*goal)[1], first_is_far ? 0.2 : 0.8);
}

}  // namespace understudy::eleven
