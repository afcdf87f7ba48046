#include "playbook/teaching/takes.hpp"

#include <catch2/catch_test_macros.hpp>

#include "bench/option_route.hpp"
#include "playbook/editing/lineup.hpp"
#include "tests/playbook/support.hpp"

namespace understudy::test {
namespace {

using Types = std::vector<std::string>;

Take::Shown drive(const Play& play, const char* name, const std::function<Input(const World&)>& hands) {
  Take take(play, *player_called(play, name));
  while (!take.over() && take.world().time < 9) take.tick(hands(take.world()));
  return take.shown();
}

Rehearsal played_as(const Take::Shown& take) {
  Play play = take.look;
  play.players[take.player].steps = steps_shown(take);
  return Rehearsal(play);
}

TEST_CASE("one take becomes a route, which he runs as he was driven") {
  const Take::Shown take = drive(shipped("mesh"), "X", [](const World& world) {
    return Input{world.time < 1.6 ? Vec2(1, 0) : Vec2(0, -1)};
  });
  const Rehearsal run = played_as(take);
  REQUIRE(types_of(run.play().players[take.player]) == Types{"route"});
  CHECK(setting_of<Polyline>(run.play().players[take.player].steps[0][0], "path")->size() <= 4);
  for (std::size_t tick = 0; tick < 150; tick += 10)
    CHECK(glm::distance(run.pose(take.player, tick).position, take.steps[tick].position) < 2.5);
}

TEST_CASE("a driven passer throws to whom he is aimed at, and does so again by his rules") {
  const Play play = shipped("mesh");
  const PlayerId receiver = *player_called(play, "Z");
  const Take::Shown take = drive(play, "QB", [&](const World& world) {
    if (world.time < 0.8) return Input{{-1, 0}};
    return world.time < 1.8 ? Input{} : Input{.aim = world.players[receiver].position, .button = 0};
  });
  const Rehearsal run = played_as(take);
  CHECK(types_of(run.play().players[take.player]) == Types{"route", "throw"});
  const auto pass = std::ranges::find(run.events(), "pass", &Event::name);
  REQUIRE(pass != run.events().end());
  CHECK(std::abs(pass->time - 1.8) < 0.6);
  CHECK(run.ball(run.tick_at(pass->time + 0.1)).landing->receiver == receiver);
  const std::vector takes{take, take};
  CHECK(summary_of(steps_learned(takes, "a.policy").at(0).at(1)) == "throw Z");
}

TEST_CASE("a take on the board becomes a run, a dribble and a shot") {
  Play play = with_player(with_player(new_play("soccer-11"), 0, "MF", {-1, 0}), 0, "FW", {10, 12});
  play.players[0].steps = {{{"pass", {{"target", "3"}}}}};
  const Take::Shown take = drive(play, "3", [](const World& world) {
    if (world.ball.holder != 1) return Input{{world.time < 1.5 ? 0.5 : 0, 0}};
    return world.players[1].position.x > 38 ? Input{.button = 1} : Input{{0.6, -0.1}};
  });
  const Rehearsal run = played_as(take);
  CHECK(types_of(run.play().players[1]) == Types{"run", "dribble", "shoot"});
  CHECK(run.events().back().name == "goal");
  const std::vector takes{take, take};
  play.players[1].steps = steps_learned(takes, "a.policy");
  CHECK(summary_of(play.players[1].steps[0][0]) == "learned a until has_ball");
  CHECK(types_of(play.players[1]) == Types{"learned", "dribble", "shoot"});
}

TEST_CASE("five takes teach an option route, and stay with its policy", "[long]") {
  const OptionRoute route{against(shipped("curl-flat"), "nickel cover-3"), "X", {0, -1}, {}};
  Random random(7);
  std::vector<Take::Shown> takes;
  while (takes.size() < 5) takes.push_back(route.drive(takes.size(), random));
  const Policy policy = must(Policy::from_bytes(learn_from_takes(takes, {}).to_bytes()));
  CHECK(route.share_right(takes, policy, 100, random) >= 0.9);

  Play play = route.play;
  const PlayerId player = *player_called(play, "X");
  play.players[player].steps = steps_learned(takes, "/x.policy");
  const std::vector<Take::Shown> kept = takes_behind(play, player, {{"/x.policy", policy}});
  REQUIRE(kept.size() == takes.size());
  CHECK(kept[4].look == takes[4].look);
  REQUIRE(kept[4].steps.size() == takes[4].steps.size());
  CHECK(glm::distance(kept[4].steps[100].velocity, takes[4].steps[100].velocity) < 0.2);
}

}  // namespace
}  // namespace understudy::test
