#include <algorithm>

#include "common/refusal.hpp"
#include "engine/play/written.hpp"
#include "games/soccer/parts.hpp"
#include "games/soccer/state.hpp"

namespace understudy::soccer {
namespace {

bool our_ball(const World& world, PlayerId player) {
  return referee_of(world).in_control(team_of(player));
}

bool their_ball(const World& world, PlayerId player) {
  return referee_of(world).in_control(1 - team_of(player)) && !world.ball.holder;
}

bool dead_ball(const World& world, PlayerId /*player*/) {
  return referee_of(world).stopped || world.ball.holder;
}

bool ball_on_the_wing(const World& world, PlayerId /*player*/) {
  return std::abs(world.ball.position.y) > half_width / 3;
}

bool pressed_on_the_ball(const World& world, PlayerId player) {
  constexpr double at_his_feet = 1.2;
  constexpr double pressed_within = 4;
  const auto near_ball = [&](int team, double range) {
    return std::ranges::any_of(field_shirts, [&](Shirt shirt) {
      return within(world.players[player_of(team, shirt)].position, Vec2(world.ball.position), range);
    });
  };
  return our_ball(world, player) && !dead_ball(world, player) && near_ball(team_of(player), at_his_feet) &&
         near_ball(1 - team_of(player), pressed_within);
}

/// Their nearest field player but one to the ball, whom the man on it would pass to.
Vec2 their_outlet(const World& world, PlayerId player) {
  const auto place_of = [&](Shirt shirt) {
    return world.players[player_of(1 - team_of(player), shirt)].position;
  };
  std::array shirts = field_shirts;
  std::ranges::sort(shirts, {},
                    [&](Shirt shirt) { return glm::distance(place_of(shirt), Vec2(world.ball.position)); });
  return place_of(shirts[1]);
}

Vec2 their_goal(const World& /*world*/, PlayerId player) {
  return turned_for(team_of(player), goal_centre);
}

Vec2 our_goal(const World& world, PlayerId player) {
  return -their_goal(world, player);
}

/// Refuses a play whose players are not two teams of five, in order.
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

Vec2 goal_for(const Play& /*play*/, int team, Vec2 /*from*/) {
  return turned_for(team, goal_centre);
}

/// A drill of drawn runs and passes moves to the full-size game's board, on a pitch of this size. One that
/// needs this game's policies, tracks or team plays stays.
void upgrade(Play& play) {
  bool drawn = play.team_plays.empty() && play.ball.track.empty();
  bool kicks = false;
  for_each_rule(play, [&](const WrittenRule& rule) {
    drawn = drawn && rule.type != "learned" && rule.type != "track" && !rule.settings.contains("until");
    kicks = kicks || rule_type(rule.type).kicks();
  });
  if (!drawn || !kicks) return;
  play.game = "soccer-11";
  play.board.pitch = {2 * half_length, 2 * half_width};
  for (Assignment& player : play.players) {
    player.role = player.role == "keeper" ? "GK" : player.role == "defender" ? "DF" : "FW";
    for (WrittenStep& step : player.steps) {
      if (step.size() == 1 && step[0].type == "route" && !step[0].settings.contains("end"))
        step[0].type = "run";
    }
  }
}

}  // namespace

const Grammar& grammar() {
  static const Grammar soccer{
      .parallel = {{"avoid", {"route", "pursue", "cover", "shadow", "zone", "avoid"}},
                   {"leverage", {"pursue", "cover", "shadow"}}},
      .last = {"formation"},
      .mates_only = {"pass"},
      .events = {"kick_off", "pass", "shot", "catch", "goal", "stall", "out"},
      .conditions = {{"our_ball", our_ball},
                     {"their_ball", their_ball},
                     {"dead_ball", dead_ball},
                     {"ball_on_the_wing", ball_on_the_wing},
                     {"pressed_on_the_ball", pressed_on_the_ball}},
      .places = {{"our_goal", our_goal}, {"their_goal", their_goal}, {"their_outlet", their_outlet}},
      .roster = {.teams = {"Red", "Blue"},
                 .rules = {"route", "pass", "shoot", "cover", "pursue", "avoid", "wait", "learned"},
                 .buttons = {{"pass"}, {"shoot"}},
                 .example_tags = "pressing, kick-off"},
      .kicking = {kick_rule, goal_for},
      .upgrade = upgrade,
      .set_up = set_up};
  return soccer;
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
