// The shipped plays, and what a coach would expect of them.
#include <algorithm>
#include <set>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/schema.hpp"
#include "engine/play/file.hpp"
#include "engine/play/spread.hpp"
#include "engine/play/stage.hpp"
#include "games/football/defences.hpp"
#include "games/football/tracked.hpp"
#include "playbook/editing/library.hpp"
#include "tests/playbook/support.hpp"

namespace understudy::football {
namespace {

using test::shipped;

Spread against(const std::string& name, const char* coverage) {
  return spread_of(against_call(shipped(name), coverage), 60);
}

std::size_t throws_to(const std::string& receiver, const std::string& name, const char* coverage) {
  const Play play = shipped(name);
  const PlayerId id = find_named(play.players, receiver) - play.players.data();
  return std::ranges::count(against(name, coverage).outcomes, std::optional(id), &Outcome::player);
}

TEST_CASE("the shipped formations are legal, and every shipped play ends and gains ground") {
  int formations = 0;
  int plays = 0;
  for (const Library::Entry& entry : Library::shipped().entries) {
    if (entry.play.game != "football") continue;
    const Play& play = entry.play;
    if (play.game != "football") continue;
    CAPTURE(play.name);
    const auto count = [&](const auto& holds) { return std::ranges::count_if(play.players, holds); };
    CHECK(play.players.size() == (entry.is_formation() ? 11 : 22));
    CHECK(count([](const Assignment& player) { return (player.at.x < 0) != (player.team == 0); }) == 0);
    if (play.players.front().team == 0) {
      CHECK(count([](const Assignment& player) { return player.team == 0 && player.at.x > -1; }) == 7);
    }
    ++(entry.is_formation() ? formations : plays);
    if (entry.is_formation()) continue;

    const Spread spread = spread_of(play, 40);
    CHECK(spread.count(Spread::unfinished) == 0);
    CHECK(spread.mean_gain() > 2);
    CHECK(spread.scores() < 8);
    CHECK(spread.count(play.ball.carriers.empty() ? "completion" : "run") >=
          (play.ball.carriers.empty() ? 8 : 40));
  }
  CHECK(formations >= 8);
  CHECK(plays >= 12);
}

TEST_CASE("four verticals hits the seam against three deep, and checks down against four") {
  CHECK(against("four-verticals", "cover-3").mean_gain() >
        1.5 * against("four-verticals", "cover-4").mean_gain());
  CHECK(throws_to("RB", "four-verticals", "cover-3") < 10);
  CHECK(throws_to("RB", "four-verticals", "cover-4") > 30);
}

TEST_CASE("smash goes over a corner who squats, and under one who drops") {
  CHECK(throws_to("H", "smash", "cover-2") > 30);
  CHECK(throws_to("X", "smash", "cover-4") > 30);
}

TEST_CASE("mesh beats man coverage better than three deep, and man coverage smothers a screen") {
  CHECK(against("mesh", "cover-1").mean_gain() > against("mesh", "cover-3").mean_gain() + 3);
  CHECK(against("screen", "cover-3").mean_gain() > against("screen", "cover-1").mean_gain() + 4);
}

TEST_CASE("each coverage drops as many deep as its name says") {
  const int deep = GENERATE(1, 2, 3, 4);
  Play play = shipped("cover-" + std::to_string(deep));
  play.referee = false;
  for (Assignment& player : play.players) {
    if (player.team == 0) player.steps.clear();
  }
  const Tracking tracked = track(stage(play), 4);
  CHECK(std::ranges::count_if(tracked.players, [&](const TrackedPlayer& player) {
          return player.trail.path().back().x / metres_per_yard > play.ball.at.x + 14;
        }) == deep);
}

TEST_CASE("against any formation, man coverage gives each receiver one defender, who lines up on his side") {
  for (const char* formation : {"bunch", "empty", "i-formation", "pistol", "shotgun", "spread", "trips"}) {
    for (const Play& play :
         {against_call(shipped(std::string("formations/") + formation), "man"),
          against_defence_of(shipped(std::string("formations/") + formation), shipped("cover-1"))}) {
      CAPTURE(play.name);
      REQUIRE(play.players.size() == 22);
      std::set<std::string> covered;
      for (const Assignment& defender : play.players) {
        if (defender.team == 0 || defender.steps.back()[0].type != "cover") continue;
        const Assignment& man =
            *find_named(play.players, std::get<std::string>(defender.steps.back()[0].settings.at("target")));
        CHECK((man.role != "OL" && man.role != "QB"));
        CHECK(std::abs(man.at.y - defender.at.y) < 3);
        covered.insert(man.name);
      }
      CHECK(covered.size() == 5);
    }
  }
}

}  // namespace
}  // namespace understudy::football
