#include "tests/cli/terminal.hpp"

using namespace understudy::test;

TEST_CASE("a team play is run, checked and drawn on a generated map") {
  const Terminal terminal;
  const std::string play = project_file("examples/team-plays/react-to-fire.play.json").string();
  terminal.succeed("understudy map --game squad --seed 4 -o a.map");
  CHECK(terminal.answer("info a.map")["type"] == "map");
  CHECK(terminal.answer("info " + play)["team_plays"][1] == "fire-and-move");

  const auto run = terminal.answer("run " + play + " --seed 4");
  CHECK(run["outcome"]["result"] == "success");
  CHECK(terminal.answer("run " + play + " --seed 4 --map a.map") == run);
  CHECK(terminal.answer("run " + play + " --call hold")["outcome"]["result"] == "threat remains");
  CHECK(terminal.answer("run " + play + " --times 10")["successes"] >= 8);
  terminal.succeed("understudy render " + play + " -o states.svg && understudy render " + play +
                   " --time 30 --map a.map -o fight.png");

  terminal.check_refused("run " + play + " --call charge", "'--call' cannot be 'charge'");
  terminal.check_refused("run " + play + " --map a.map --trace a.map",
                         "would replace a file of another kind");
  terminal.check_refused("map --game soccer -o b.map", "has no maps");
}

TEST_CASE("run reports a wait that timed out") {
  const Terminal terminal;
  terminal.folder.write("a.play.json",
                        R"({"version": 3, "game": "squad", "team_plays": [{"name": "lie-low", "states": [
    {"name": "hide", "tasks": [{"rules": [{"rule": "await", "event": "fired_on", "timeout": 2}]}]}]}]})");
  CHECK_THAT(terminal.succeed("understudy run a.play.json").out,
             Catch::Matchers::ContainsSubstring(
                 "timed_out: everyone waited 2 s for 'fired_on' in the state 'hide' of 'lie-low'"));
}
