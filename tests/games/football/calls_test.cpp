// What a coach calls by name: defences, routes, protections and motion.
#include <algorithm>
#include <set>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/text.hpp"
#include "engine/play/file.hpp"
#include "engine/play/trace.hpp"
#include "engine/play/written.hpp"
#include "games/football/defences.hpp"
#include "games/football/routes.hpp"
#include "games/football/state.hpp"
#include "playbook/editing/assignments.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/matchups.hpp"
#include "tests/playbook/support.hpp"
#include "tests/support/files.hpp"

namespace understudy::football {
namespace {

using Catch::Matchers::ContainsSubstring;
using test::shipped;

long defenders_who(const Play& play, std::string_view rule, double deeper_than = -100) {
  return std::ranges::count_if(play.players, [&](const Assignment& player) {
    if (player.team != 1 || player.steps.back()[0].type != rule) return false;
    const auto* path = setting_of<Polyline>(player.steps.back()[0], "path");
    return path == nullptr || player.at.x + path->back().x > deeper_than;
  });
}

TEST_CASE("any front plays any coverage, and each blitz adds a rusher and keeps the deep zones") {
  const Play play = shipped("mesh");
  for (const std::string& front : fronts()) {
    for (int deep = 1; deep <= 4; ++deep) {
      for (const std::string blitz :
           {"", "mike-blitz", "will-blitz", "edge-blitz", "corner-blitz", "safety-blitz"}) {
        const Play called = against_call(play, formatted("{} cover-{} {}", front, deep, blitz));
        CAPTURE(called.defence);
        REQUIRE(called.players.size() == 22);
        CHECK(called.name == play.name);
        CHECK(defenders_who(called, "pursue") == (blitz.empty() ? 4 : 5));
        CHECK(defenders_who(called, "zone", 13) == deep);
        CHECK(defenders_who(called, "cover") == (deep == 1 ? 5 : 0));
        CHECK(parse_play(text_of(called)) == called);
      }
    }
  }
  CHECK(defenders_who(against_call(play, "cover-0"), "pursue") == 6);
  CHECK(std::ranges::count(against_call(play, "3-4").players, "DL", &Assignment::role) == 3);
  CHECK(std::ranges::count(against_call(play, "Dime").players, "DB", &Assignment::role) == 6);
  CHECK_THROWS_WITH(against_call(play, "cover-9"), ContainsSubstring("no defence 'cover-9'"));
  CHECK_THROWS_WITH(against_call(play, "4-3 3-4"), ContainsSubstring("both 4-3 and 3-4"));
}

TEST_CASE("a word changes only its own part of a call, and a drawn front keeps its places") {
  Play play = against_call(shipped("mesh"), "3-4 cover-2 will-blitz");
  const auto after = [&](const char* word) { return against_call(play, call_with(play, word)).defence; };
  CHECK(after("cover-4") == "3-4 cover-4 will-blitz");
  CHECK(after("nickel") == "nickel cover-2 will-blitz");
  CHECK(after("mike-blitz") == "3-4 cover-2 will-blitz mike-blitz");
  CHECK(after("will-blitz") == "3-4 cover-2");

  play = with_formation(play, shipped("formations/dime"));
  const Play drawn = against_call(play, call_with(play, "as-drawn"));
  CHECK(std::ranges::equal(drawn.players, play.players, {}, &Assignment::at, &Assignment::at));
  CHECK(defenders_who(drawn, "zone", 13) == 2);
}

TEST_CASE("a twelfth player is a foul") {
  const Play play = shipped("mesh");
  CHECK(foul_in(play).empty());
  CHECK_THAT(foul_in(with_player(play, 1, "DB", {50, 20})), ContainsSubstring("defence has 12 players"));
}

TEST_CASE("each branch of the route tree is written as itself, at its depth, on either side") {
  for (const Scouting::Branch& branch : route_tree()) {
    for (const char* name : {"X", "Z"}) {
      Play play = shipped("mesh");
      const PlayerId id = *player_called(play, name);
      play.players[id].at.y = std::copysign(12, play.players[id].at.y);
      const std::string job = lower_case(job_of(with_branch(play, id, branch.name, branch.depth), id));
      CHECK(
          job.starts_with(branch.name == "go" ? "go" : formatted("{} at {} yd", branch.name, branch.depth)));
    }
  }
}

Vec2 place_after(const Play& play, const char* name, double seconds) {
  World world = stage(play);
  run_for(game_named("football"), world, seconds);
  return world.players[*player_called(play, name)].position / yard - play.ball.at;
}

TEST_CASE("at a route's end he stops, slides away from a defender, or runs on and stays in bounds") {
  const auto end_of = [](const char* end, Vec2 last) {
    const Play play{.referee = false,
                    .ball = {.at = {35, 26}},
                    .players = {{"X",
                                 0,
                                 "WR",
                                 {0, 10},
                                 {},
                                 {},
                                 {},
                                 {{{"route", {{"path", Polyline{{8, 0}, last}}, {"end", end}}}}}},
                                {"CB", 1, "DB", {7, 11.5}}}};
    return place_after(play, "X", 8);
  };
  CHECK(glm::distance(end_of("stop", {7, -1}), {7, 9}) < 0.3);
  CHECK(end_of("settle", {7, -1}).y < 7);
  CHECK(end_of("run", {20, 0}).x > 50);
  const Vec2 out = end_of("run", {8, 5});
  CHECK(out.x > 12);
  CHECK(out.y > 22);
  CHECK(out.y < 27.3);
}

TEST_CASE("the snap waits for a man in motion, and only his cover goes with him") {
  Play play = shipped("mesh");
  std::vector<WrittenStep>& steps = play.players[*player_called(play, "H")].steps;
  steps.insert(steps.begin(), WrittenStep{{"motion", {{"path", Polyline{{-1, -1}, {-1, -8}}}}}});
  World world = stage(play);
  run_for(game_named("football"), world, 2);
  CHECK_FALSE(world.time_of("snap"));
  std::set<std::string> moved;
  for (const Player& player : world.players) {
    if (glm::distance(player.position, player.lineup) > 1) moved.insert(player.name);
  }
  CHECK(moved == std::set<std::string>{"H", "NB"});
  CHECK(play_out(game_named("football"), world, 7).result != Spread::unfinished);
  CHECK(world.time_of("snap").value() < 3);
  CHECK_THAT(job_of(play, *player_called(play, "H")), ContainsSubstring("Motion right, then"));
}

TEST_CASE("a protection picks up a blitz that fixed blocks let through, and keeping more in holds longer") {
  Play play = against_call(shipped("curl-flat"), "cover-1 mike-blitz");
  play.players[*player_called(play, "QB")].steps.pop_back();
  const auto seconds_to_sack = [](const Play& held) {
    double sum = 0;
    for (const Outcome& outcome : spread_of(held, 60).outcomes) sum += outcome.seconds;
    return sum / 60;
  };
  Play fixed = play;
  for (const auto& [blocker, man] :
       {std::pair("LT", "RE"), {"LG", "RDT"}, {"C", "RDT"}, {"RG", "LDT"}, {"RT", "LE"}})
    fixed.players[*player_called(play, blocker)].steps = {{{"block", {{"target", man}}}}};
  const double protected_for = seconds_to_sack(with_protection(fixed, "man"));
  CHECK(protected_for > seconds_to_sack(fixed) + 0.2);
  CHECK(seconds_to_sack(with_protection(fixed, "max")) > protected_for);
}

TEST_CASE("a throw with no time of its own leaves at the route's break") {
  const double depth = GENERATE(8, 14);
  Play play = shipped("curl-flat");
  std::erase_if(play.players,
                [](const Assignment& player) { return player.name != "QB" && player.name != "X"; });
  play.players[0].steps = {{{"throw", {{"target", "X"}}}}};
  play = with_branch(play, 1, "dig", depth);
  World world = stage(play);
  while (!world.time_of("pass") && world.time < 6) run_for(game_named("football"), world, tick);
  CHECK(glm::distance(world.players[1].position / yard - play.ball.at, {depth, play.players[1].at.y}) < 1.5);
}

TEST_CASE("against three deep, a passer with four go routes checks down or throws it away") {
  const Play verts = load_play(test::shared_data("../cases/plays/verts.play.json"));
  const Spread spread = spread_of(against_call(verts, "cover-3"), 100);
  CHECK(spread.count("sack") < 30);
  const auto to = [&](std::optional<PlayerId> player) {
    return std::ranges::count(spread.outcomes, player, &Outcome::player);
  };
  CHECK(to(player_called(verts, "RB")) + to(std::nullopt) > 30);
}

}  // namespace
}  // namespace understudy::football
