#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "datasets/tracking_files.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

constexpr std::string_view dash = R"({"version": 1, "name": "Dash", "ball": {"at": [20, 25]}, "players": [
  {"name": "X", "team": "offence", "at": [0, 5], "role": "RB", "rules": [{"rule": "route", "path": [[80, 0]], "speed": 8}]},
  {"name": "=Zoë \"Z\", Jr", "team": "defence", "at": [5, 0]}]})";

TEST_CASE("run writes a row for each player and tick, in seconds and yards") {
  const Scratch folder;
  folder.write("a.play.json", dash);
  REQUIRE(shell(folder, "understudy run a.play.json --trace a.csv").status == 0);
  const std::string trace = contents(folder / "a.csv");
  CHECK_THAT(trace, StartsWith("time,player,x,y,rule\n"
                               "0.000,X,20.0000,30.0000,route\n"
                               "0.000,\"'=Zoë \"\"Z\"\", Jr\",25.0000,25.0000,none\n"
                               "0.000,ball,20.0000,25.0000,none\n"));
  // A back gains 4 yd/s each second, so he is at 8 yd/s after 2 s and 8 yd.
  CHECK_THAT(trace, ContainsSubstring("\n5.000,X,52.0000,30.0000,route\n"));
  CHECK(std::ranges::count(trace, '\n') == 1 + 3 * 251);
}

TEST_CASE("run summarises a play, in words or JSON") {
  const Scratch folder;
  folder.write("a.play.json", dash);
  CHECK_THAT(shell(folder, "understudy run a.play.json").out, StartsWith("Dash: 2 players, 5.00 s\n"));
  const auto summary =
      nlohmann::json::parse(shell(folder, "understudy run a.play.json --seconds 2 --json").out);
  CHECK(summary["seconds"] == 2);
  CHECK(std::abs(summary["players"][0]["x"].get<double>() - 28) < 1e-6);
  CHECK(summary["events"][0]["name"] == "snap");
}

TEST_CASE("run refuses a faulty play or argument, and leaves the old trace") {
  const Scratch folder;
  folder.write("a.play.json", dash);
  folder.write("cut.play.json", dash.substr(0, 100));
  folder.write("a.csv", "old");
  const ShellResult cut = shell(folder, "understudy run cut.play.json --trace a.csv");
  CHECK(cut.status == 1);
  CHECK_THAT(cut.err, ContainsSubstring("cut.play.json") && ContainsSubstring("line 2"));
  CHECK(shell(folder, "understudy run a.play.json --trace a.csv --seconds -1").status == 2);
  CHECK(shell(folder, "understudy run a.play.json --trace a.csv --where play=1").status == 2);
  CHECK(shell(folder, "understudy run a.play.json --trace nowhere/a.csv").status == 1);
  CHECK(contents(folder / "a.csv") == "old");
}

TEST_CASE("every example play runs") {
  const Scratch folder;
  int plays = 0;
  for (const auto& file : std::filesystem::directory_iterator(project_file("examples/plays"))) {
    if (file.is_directory()) continue;
    const ShellResult outcome = shell(folder, "understudy run '" + file.path().string() + "'");
    CHECK_THAT(outcome.out, ContainsSubstring("22 players"));
    ++plays;
  }
  CHECK(plays >= 3);
}

TEST_CASE("a real tracked play saves as a play that reproduces it") {
  const Scratch folder;
  const auto tracking = shared_data("nfl/highlights/check/2018_BAL_2018122201_2372.tsv.gz");
  REQUIRE(shell(folder, "understudy run '" + tracking.string() + "' --save a.play.json").status == 0);
  const auto summary =
      nlohmann::json::parse(shell(folder, "understudy run a.play.json --seconds 4 --json").out);
  const Tracking tracked = read_tracking({tracking}).plays.at(0);
  REQUIRE(summary["players"].size() == 22);
  for (std::size_t id = 0; id < 22; ++id) {
    const Vec2 expected = tracked.players[id].at(40) / metres_per_yard;
    CHECK(std::abs(summary["players"][id]["x"].get<double>() - expected.x) < 0.001);
    CHECK(std::abs(summary["players"][id]["y"].get<double>() - expected.y) < 0.001);
  }
}

}  // namespace
}  // namespace understudy::test
