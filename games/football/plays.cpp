#include <algorithm>
#include <array>

#include "common/refusal.hpp"
#include "engine/rules/target.hpp"
#include "games/football/ball.hpp"
#include "games/football/body.hpp"
#include "games/football/motion_rule.hpp"
#include "games/football/parts.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

Roster::Build build_of(const Play& play, const Assignment& player) {
  constexpr std::array<std::string_view, 9> roles{"QB", "RB", "WR", "TE", "OL", "DL", "LB", "DB", "SPEC"};
  if (!player.role.empty() && std::ranges::count(roles, player.role) == 0) {
    throw Refusal(
        formatted("player '{}': 'role' cannot be '{}'; choose {}", player.name, player.role, one_of(roles)));
  }
  const Roster::Build typical = typical_build(player.role, play.level);
  return {player.forty.value_or(typical.forty), player.weight.value_or(typical.weight),
          player.strength.value_or(typical.strength)};
}

std::vector<std::string> level_names() {
  std::vector<std::string> names(levels().size());
  std::ranges::transform(levels(), names.begin(), &Level::name);
  return names;
}

Roster roster() {
  return {.sport = "football",
          .roles = {{{"QB", "RB", "WR", "TE", "OL"}, {"DL", "LB", "DB"}}},
          .spot = {35, 26.667},
          .unit = "yd",
          .build_of = build_of,
          .levels = level_names(),
          .side = 11,
          .scoring = {"yards",
                      "touchdown",
                      "touchdowns",
                      {{"run", "runs"},
                       {"completion", "completions"},
                       {"incompletion", "incompletions"},
                       {"interception", "interceptions"},
                       {"sack", "sacks"}}},
          .rules = {"route", "block", "throw", "cover", "zone", "pursue", "shadow", "leverage", "avoid",
                    "wait", "learned", "protect", "motion"},
          .buttons = {{"throw", {{"after", 0.0}, {"room", -100.0}}}},
          .example_tags = "red zone, quick"};
}

/// As a running receiver reads it: a defender is near, and is running with him.
bool man_coverage(const World& world, PlayerId receiver) {
  constexpr double near = 4 * metres_per_yard;
  const Player& self = world.players[receiver];
  return std::ranges::any_of(world.players, [&](const Player& other) {
    return other.team != self.team && glm::distance(other.position, self.position) < near &&
           glm::distance(other.velocity, self.velocity) < glm::length(self.velocity) / 2;
  });
}

bool zone_coverage(const World& world, PlayerId receiver) {
  return !man_coverage(world, receiver);
}

std::vector<Event> events_of(const Play& play) {
  std::vector<Event> events;
  if (std::ranges::count(play.cues, "snap", &Play::Cue::event) == 0)
    events.push_back({"snap", motion_seconds(play)});
  for (const Play::Cue& cue : play.cues) events.push_back({cue.event, cue.time});
  std::ranges::stable_sort(events, {}, &Event::time);
  return events;
}

std::vector<PlayerId> carriers_of(const Play& play, const World& world) {
  std::vector<PlayerId> carriers;
  carriers.reserve(play.ball.carriers.size());
  for (const std::string& name : play.ball.carriers) carriers.push_back(*Target{name}.find(world)->player);
  const auto quarterback = std::ranges::find(world.players, "QB", &Player::role);
  if (carriers.empty() && quarterback != world.players.end()) {
    carriers.push_back(quarterback - world.players.begin());
  }
  return carriers;
}

/// Gives a play's world its bodies, its snap and its ball.
void set_up(const Play& play, World& world) {
  State state(play.players.size());
  state.collisions = play.collisions;
  state.referee = play.referee;
  state.upcoming = events_of(play);
  state.trailing = trailers_in(play);
  for (PlayerId id = 0; id < play.players.size(); ++id) {
    set_build(world.players[id], build_of(play, play.players[id]));
    if (play.players[id].forty || &level_named(play.level) != levels().data()) state.timed.insert(id);
    if (waits_for_motion(play, play.players[id])) world.orders[id].after = "snap";
  }
  if (play.ball.track.empty()) {
    state.carriers = carriers_of(play, world);
  } else {
    std::vector<Vec3> positions = play.ball.track;
    for (Vec3& position : positions) position *= metres_per_yard;
    state.ball_track.emplace(std::move(positions), play.ball.frame_rate);
  }
  world.game_state = std::move(state);
  follow_play(world, 0);
}

}  // namespace

const Grammar& grammar() {
  static const Grammar football{
      .parallel = {{"avoid",
                    {"route", "block", "pursue", "cover", "shadow", "learned", "avoid", "zone", "throw"}},
                   {"throw", {"route", "learned"}},
                   {"leverage", {"block", "pursue", "cover", "shadow", "learned"}}},
      .never_alone = {"leverage"},
      .last = {"protect", "pursue", "cover", "shadow", "zone", "avoid", "formation"},
      .opponents_only = {"block", "pursue", "cover", "shadow", "leverage"},
      .mates_only = {"throw"},
      .events = {"snap", "handoff", "pass", "catch", "incompletion", "interception", "sack", "tackle",
                 "out_of_bounds", "touchdown", "whistle"},
      .conditions = {{"man_coverage", man_coverage}, {"zone_coverage", zone_coverage}},
      .roster = roster(),
      .set_up = set_up};
  return football;
}

}  // namespace understudy::football
