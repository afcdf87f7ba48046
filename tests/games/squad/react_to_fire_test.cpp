#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/refusal.hpp"
#include "engine/agent_driver.hpp"
#include "engine/play/spread.hpp"
#include "engine/team_game.hpp"
#include "learner/policy.hpp"
#include "tests/engine/team/support.hpp"

using namespace understudy;
using namespace understudy::test;

namespace {

struct Mission {
  bool success = false;
  bool both_bounded = false;
  bool each_bounded = false;
};

/// It goes by who is running, and not by what the play believes. A man who changes halves may pull up first.
Mission fly(World world, std::optional<PlayerId> casualty = {}, double seconds_into_the_fight = 0) {
  Mission mission;
  std::array<bool, 2> bounded{};
  for (double lost_at = -9; !squad_game().outcome(world); step(squad_game(), world)) {
    const std::vector<double> alarms = times_of(world, "fired_on");
    if (casualty && !world.players[*casualty].lost && !alarms.empty() &&
        world.time > alarms[0] + seconds_into_the_fight) {
      world.players[*casualty].lost = true;
      lost_at = world.time;
    }
    const Run* fight = called_by(running(world));
    if (fight == nullptr || fight->state == nullptr || fight->state->name != "bound") continue;
    std::array<bool, 2> runs{};
    for (const int half : {0, 1}) {
      runs[half] = std::ranges::any_of(fight->tasks[half].members, [&](PlayerId member) {
        return glm::length(world.players[member].velocity) > 1;
      });
      bounded[half] |= runs[half];
    }
    mission.both_bounded |=
        runs[0] && runs[1] && world.time > std::max(lost_at, world.time_of("member_lost").value_or(-9)) + 0.6;
  }
  mission.success = squad_game().outcome(world)->scored;
  mission.each_bounded = bounded[0] && bounded[1];
  return mission;
}

}  // namespace

TEST_CASE("react-to-fire succeeds on 200 maps where walking in does not, and its halves never bound at once",
          "[long]") {
  const Play play = shipped_team_play("react-to-fire");
  std::vector<Mission> missions;
  missions.reserve(200);
  for (std::size_t map = 0; map < 200; ++map) missions.push_back(fly(stage(play, match_seed(1, map))));
  const auto successes = static_cast<std::size_t>(std::ranges::count(missions, true, &Mission::success));
  CHECK(successes >= 180);
  CHECK(std::ranges::count(missions, true, &Mission::both_bounded) == 0);
  CHECK(std::ranges::count(missions, true, &Mission::each_bounded) >= 160);
  CHECK(2 * spread_of(shipped_team_play("walk-in"), 200).scores() < successes);
}

TEST_CASE("without its coordination points, the halves do bound at once") {
  Play play = shipped_team_play("react-to-fire");
  for (TeamPlay::Task& task : play.team_plays[1].states[1].tasks)
    std::erase_if(task.steps, [](const WrittenStep& step) { return step.front().type == "await"; });
  CHECK(fly(stage(play)).both_bounded);
}

TEST_CASE("react-to-fire survives the loss of any one member", "[long]") {
  const Play play = shipped_team_play("react-to-fire");
  for (PlayerId casualty = 0; casualty < 8; ++casualty) {
    int successes = 0;
    for (std::size_t map = 0; map < 25; ++map) {
      const Mission mission =
          fly(stage(play, match_seed(2, map)), casualty, static_cast<double>(map % 5) * 2.5);
      CHECK_FALSE(mission.both_bounded);
      successes += mission.success ? 1 : 0;
    }
    CAPTURE(casualty);
    CHECK(successes >= 20);
  }
}

TEST_CASE("react-to-fire runs unchanged on the shipped maps, whichever way they face") {
  Play play = shipped_team_play("react-to-fire");
  play.map =
      project_file(std::string("examples/maps/") + GENERATE("yard", "village", "ravine") + ".map").string();
  CHECK(spread_of(play, 10).scores() >= 8);
}

TEST_CASE("under fire, hold stays in cover and withdraw gets back to the start") {
  World world = stage(shipped_team_play("react-to-fire"), 4);
  while (!world.time_of("fired_on")) step(squad_game(), world);
  Teamwork::of(world)->call("hold");
  run_for(squad_game(), world, 8);
  const World held = world;
  run_for(squad_game(), world, 10);
  for (const PlayerId member : members_of(held, 0))
    CHECK(glm::distance(world.players[member].position, held.players[member].position) < 1);
  Teamwork::of(world)->call("withdraw");
  run_for(squad_game(), world, 60);
  CHECK(glm::distance(Vec2(world.ball.position), world.ball.lineup) < 2);
  CHECK(members_of(world, 0).size() >= 6);
  CHECK_FALSE(world.time_of("timed_out"));
}

TEST_CASE("a soldier may change his mind in the middle of a dash") {
  World world = stage(shipped_team_play("react-to-fire"), 4);
  while (!world.time_of("fired_on") || glm::length(world.players[1].velocity) < 4) step(squad_game(), world);
  int decisions = 0;
  for (int tick = 0; tick < 6; ++tick, step(squad_game(), world))
    decisions += squad_game().decides(world, 1) ? 1 : 0;
  CHECK(decisions == 2);
}

TEST_CASE("a policy of squad's earlier sensors is refused with what to do") {
  const Scratch folder;
  const Schema earlier = must(Schema::make({{Sensor::flag("risen")}, {Actuator::point("dash")}}));
  must(Policy(earlier, {}, {{"game", "squad"}}).save(folder / "old.policy"));
  CHECK_THROWS_WITH(load_policy_for(squad_game(), folder / "old.policy"),
                    Catch::Matchers::ContainsSubstring("record squad again"));
}

TEST_CASE("a squad learned from 20 minutes succeeds on unseen maps at least 0.8 as often", "[long]") {
  MemorySink sink(squad_game().schema());
  squad_game().record({"react-to-fire", 20, 1}, sink, {});
  const Scratch folder;
  must(must(must(Policy::learn(std::move(sink.recording))).shipped()).save(folder / "squad.policy"));
  const Play learned = squad_play(R"({"name": "learned", "states": [{"name": "go", "tasks": [
    {"rules": [{"rule": "learned", "policy": "squad.policy"}]}]}]})");
  CHECK(5 * spread_of(learned, 50, 1, folder.path()).scores() >=
        4 * spread_of(shipped_team_play("react-to-fire"), 50).scores());
}
