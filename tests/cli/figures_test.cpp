// The headline figures, on real data and in an outside game.
#include <catch2/catch_test_macros.hpp>
#include <nlohmann/json.hpp>

#include "common/geometry.hpp"
#include "common/text.hpp"
#include "tests/cli/terminal.hpp"

using namespace understudy;

namespace {

/// Learning takes a minute, so all that is asked of the learned defence is one test.
struct LearnedDefence : test::Terminal {
  void check_ghosts() {
    const nlohmann::json report =
        answer("ghost db-lb.policy " + highlights + "/check --role DB,LB --seconds 3");
    CHECK(report["players"] > 900);
    CHECK(report["models"]["learned"]["mean_error"] <= 1.72);

    const nlohmann::json together = answer("ghost db-lb.policy " + highlights + "/check --together");
    const nlohmann::json& learned = together["models"]["learned"];
    CHECK(together["plays"] > 80);
    CHECK(learned["mean_error"] <= 3.05);
    CHECK(std::abs(learned["separation"].get<double>() - together["real"]["separation"].get<double>()) < 0.4);
    CHECK(std::abs(learned["uncovered"].get<double>() - together["real"]["uncovered"].get<double>()) < 0.3);
  }

  /// Each player's place from the ball, so long into a play of the cases that nobody stops.
  std::map<std::string, Vec2> places_in(const std::string& name, double seconds) {
    nlohmann::json play = nlohmann::json::parse(test::contents(test::shared_data("../cases/plays/" + name)));
    play["players"][5]["rules"] = nlohmann::json::array();
    play["referee"] = false;
    folder.write(name, play.dump());
    std::map<std::string, Vec2> places;
    const nlohmann::json run = answer(formatted("run {} --seconds {}", name, seconds));
    for (const nlohmann::json& player : run["players"])
      places[player["name"]] = Vec2(player["x"].get<double>() - 35, player["y"].get<double>() - 26.667);
    return places;
  }

  void check_cases() {
    std::map<std::string, Vec2> at = places_in("verts.play.json", 3.5);
    for (const auto& [back, receiver] : {std::pair("RCB", "X"), {"LCB", "Z"}, {"FS", "H"}})
      CHECK(at[back].x > at[receiver].x - 1);
    at = places_in("hitches.play.json", 4);
    for (const auto& [back, receiver] : {std::pair("RCB", "X"), {"LCB", "Z"}, {"NB", "H"}})
      CHECK(glm::distance(at[back], at[receiver]) < 5);
    // The back has stopped behind the line by 3 s, and the safety over him comes up.
    std::map<std::string, Vec2> before = places_in("hitches.play.json", 3);
    CHECK(glm::distance(at["SS"], at["RB"]) < std::min(7.5, glm::distance(before["SS"], before["RB"]) - 0.5));
  }

  void check_outcomes() {
    std::map<std::string, double> sums;
    for (const char* name :
         {"curl-flat", "flood", "four-verticals", "mesh", "screen", "slant-flat", "smash", "stick"}) {
      const std::string play = test::project_file(formatted("examples/plays/{}.play.json", name)).string();
      const nlohmann::json spread = answer("run '" + play + "' --against db-lb.policy --times 400");
      CHECK(spread["yards_per_play"] < 15);
      for (const char* key : {"yards_per_play", "completions", "sacks"})
        sums[key] += spread[key].get<double>() / 8;
    }
    CHECK(std::abs(sums["yards_per_play"] - 7) < 2);
    CHECK(std::abs(sums["completions"] / (400 - sums["sacks"]) - 0.635) < 0.085);
    CHECK(std::abs(sums["sacks"] / 400 - 0.065) < 0.035);
  }

  std::string highlights = "'" + test::shared_data("nfl/highlights").string() + "'";
};

}  // namespace

TEST_CASE_METHOD(LearnedDefence,
                 "learned defenders follow real ones, and answer drawn plays as real ones would") {
  succeed("understudy learn " + highlights + "/learn -o db-lb.policy");
  check_ghosts();
  check_cases();
  check_outcomes();
}

TEST_CASE_METHOD(test::Terminal, "learned receivers and ball carriers beat constant velocity") {
  const std::string highlights = "'" + test::shared_data("nfl/highlights").string() + "'";
  succeed("understudy learn " + highlights + "/learn --role RB,WR,TE --rollouts 0.15 -o offence.policy");
  for (const char* who : {"--role WR,TE", "--carriers"}) {
    CAPTURE(who);
    const nlohmann::json models = answer("ghost offence.policy " + highlights + "/check " + who)["models"];
    CHECK(models["learned"]["mean_error"] < models["constant_velocity"]["mean_error"]);
  }
}

TEST_CASE_METHOD(test::Terminal, "policies learned with no schema balance CartPole and swing Pendulum up") {
  test::shared_data("demonstrations/cartpole");
  const std::string bench = test::project_file("bench").string();
  const auto figures = nlohmann::json::parse(
      succeed("PYTHONPATH='" + bench +
              "' python -B -c 'import control, json; print(json.dumps(control.figures(100)))'")
          .out);
  CHECK(figures.at("CartPole-v1, from cartpole.hdf5") >= 470);
  CHECK(figures.at("CartPole-v1, from cartpole.csv") >= 470);
  CHECK(figures.at("Pendulum-v1, from 30 noisy episodes") > -220);
}
