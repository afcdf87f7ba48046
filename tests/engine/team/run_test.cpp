#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "engine/play/grammar.hpp"
#include "games/football/defences.hpp"
#include "render/team_diagram.hpp"
#include "tests/engine/team/support.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::WithinAbs;

namespace {

bool says(const Scene& scene, std::string_view words) {
  return std::ranges::any_of(scene.shapes, [&](const Shape& shape) {
    return std::holds_alternative<Caption>(shape) &&
           std::get<Caption>(shape).text.find(words) != std::string::npos;
  });
}

Play relay(double timeout) {
  return squad_play(
      std::format(R"({{"name": "relay", "roles": [{{"name": "a"}}, {{"name": "b", "count": "rest"}}],
    "states": [{{"name": "go", "tasks": [
      {{"for": "a", "rules": [{{"rule": "wait", "seconds": 3}}, {{"rule": "signal", "event": "ready"}}]}},
      {{"for": "b", "rules": [{{"rule": "await", "event": "ready", "timeout": {}}}, {{"rule": "move", "target": "a", "within": 3}},
                              {{"rule": "signal", "event": "gathered"}}]}}]}}]}})",
                  timeout));
}

}  // namespace

TEST_CASE("a task waits for another's signal, and signals when all its members have got there") {
  World world = on_parade(relay(20));
  const std::vector<Player> start = world.players;
  run_for(squad_game(), world, 2.9);
  CHECK(std::ranges::equal(world.players, start, {}, &Player::position, &Player::position));
  CHECK(says(diagram_of(running(world), world, screen_palette), "waits for a: ready, 3 s"));
  while (!world.time_of("gathered") && world.time < 10) step(squad_game(), world);
  for (const Player& player : world.players) CHECK(glm::distance(player.position, start[0].position) < 3);
  run_for(squad_game(), world, 0.1);
  CHECK(running(world).over);
  CHECK_FALSE(world.time_of("timed_out"));
}

TEST_CASE("a wait that does not end times out, is reported, and lets the task go on") {
  World world = on_parade(relay(1));
  run_for(squad_game(), world, 2.5);
  REQUIRE(world.events.size() == 2);
  CHECK(world.events[0].name == "timed_out");
  CHECK_THAT(world.events[0].time, WithinAbs(1, 0.05));
  CHECK(world.events[0].detail == "b waited 1 s for 'ready' in the state 'go' of 'relay'");
  CHECK(world.events[1].name == "gathered");
}

TEST_CASE("called plays run in parallel, and their caller goes on when the last has ended") {
  World world = on_parade(squad_play(R"(
    {"name": "top", "roles": [{"name": "x"}, {"name": "y"}], "states": [
      {"name": "both", "tasks": [{"for": "x", "play": "short"}, {"for": "y", "play": "long"}], "on": [{"event": "done", "to": "after"}]},
      {"name": "after", "tasks": [{"rules": [{"rule": "signal", "event": "finished"}]}]}]},
    {"name": "short", "states": [{"name": "s", "tasks": [{"rules": [{"rule": "wait", "seconds": 1}, {"rule": "signal", "event": "half"}]}]}]},
    {"name": "long", "states": [{"name": "s", "on": [{"event": "half", "to": "t"}]}, {"name": "t", "seconds": 2}]})"));
  run_for(squad_game(), world, 5);
  CHECK_THAT(*world.time_of("half"), WithinAbs(1, 0.1));
  CHECK_THAT(*world.time_of("finished"), WithinAbs(3, 0.2));
}

TEST_CASE("roles go to the best fit, leaving later roles whom they need, and are filled again after a loss") {
  World world = on_parade(squad_play(R"({"name": "cast", "roles": [
    {"name": "anyone"}, {"name": "chief", "is": ["leader"]}, {"name": "left", "side": "left"}, {"name": "aide", "nearest": "left"},
    {"name": "others", "count": "rest"}], "states": [{"name": "s"}]})"));
  step(squad_game(), world);
  // Players 1 to 4 stand from right to left, with the leader in the middle.
  CHECK(*running(world).cast ==
        Cast{{"anyone", {1}}, {"chief", {0}}, {"left", {4}}, {"aide", {3}}, {"others", {2}}});
  world.players[4].lost = true;
  step(squad_game(), world);
  CHECK(*running(world).cast ==
        Cast{{"anyone", {1}}, {"chief", {0}}, {"left", {2}}, {"aide", {3}}, {"others", {}}});
  world.players[1].lost = true;
  step(squad_game(), world);
  CHECK(running(world).cast->at("anyone").size() == 1);
  CHECK(running(world).cast->at("chief") == Members{0});
}

TEST_CASE("each formation is kept around the leader, and spacing and pace change as it moves") {
  World world = on_parade(shipped_team_play("react-to-fire"));
  const auto extent = [&] {
    Box box{world.players[0].position, world.players[0].position};
    for (const Player& player : world.players) box = box.with(player.position);
    return box.size();
  };
  const auto after = [&](const std::string& call) {
    Teamwork::of(world)->call(call);
    run_for(squad_game(), world, 7);
    return extent();
  };
  CHECK(glm::distance(after("line"), Vec2(0, 12)) < 1.5);
  CHECK(glm::distance(after("column"), Vec2(12, 0)) < 1.5);
  CHECK(glm::distance(after("wedge"), Vec2(4.2, 8.5)) < 1.5);
  world.manners[0] = {"line", 5, 0.5};
  run_for(squad_game(), world, 7);
  CHECK(glm::distance(extent(), Vec2(0, 20)) < 1.5);
  CHECK_THAT(glm::length(world.players[0].velocity), WithinAbs(1.25, 0.05));
}

TEST_CASE("the option route breaks from a man and sits down in a zone") {
  for (const std::string coverage : {"cover-1", "cover-2", "cover-3", "cover-4"}) {
    CAPTURE(coverage);
    World world = stage(football::against_call(shipped_team_play("option-route"), coverage));
    const auto slot = std::ranges::find(world.players, "H", &Player::name);
    run_for(game_named("football"), world, 2.3);
    CHECK(running(world).state->name == (coverage == "cover-1" ? "break" : "sit"));
    CHECK((slot->position.y - slot->lineup.y > 1) == (coverage == "cover-1"));
  }
}

TEST_CASE("in a soccer match, the give-and-go brings the ball back to the passer") {
  World world = stage(shipped_team_play("give-and-go"));
  PlayerId passer = 0;
  std::set<double> gathered;
  for (; world.time < 300; step(game_named("soccer"), world)) {
    if (const Run* inner = called_by(running(world)); inner != nullptr && inner->cast)
      passer = inner->cast->at("passer").front();
    const double returned = world.time_of("returned").value_or(-9);
    const bool on_the_ball = glm::distance(world.players[passer].position, Vec2(world.ball.position)) < 1;
    if (on_the_ball && world.time < returned + 2.5) gathered.insert(returned);
  }
  CHECK(times_of(world, "returned").size() >= 10);
  CHECK(gathered.size() >= times_of(world, "returned").size() / 3);
}

TEST_CASE("the pressing trap springs on the wing, and wins the ball there") {
  World world = stage(shipped_team_play("pressing-trap"));
  int sprung = 0;
  int won = 0;
  for (bool shut = false; world.time < 300; step(game_named("soccer"), world)) {
    const Run* trap = called_by(running(world));
    if (!shut && trap != nullptr && trap->state != nullptr && trap->state->name == "spring") {
      shut = true;
      ++sprung;
      CHECK(std::abs(world.ball.position.y) > 3);
    }
    if (trap == nullptr && std::exchange(shut, false) &&
        game_named("soccer").info.grammar->conditions.at("our_ball")(world, 1))
      ++won;
  }
  CHECK(sprung >= 10);
  CHECK(won >= sprung / 4);
}
