// The headline figures, on real data and in an outside game.
#include <catch2/catch_test_macros.hpp>
#include <nlohmann/json.hpp>

#include "tests/cli/terminal.hpp"

using namespace understudy;

TEST_CASE_METHOD(test::Terminal,
                 "learned ghosts follow real defenders more closely than the cover and zone rules") {
  const std::string highlights = "'" + test::shared_data("nfl/highlights").string() + "'";
  succeed("understudy learn " + highlights + "/learn -o defence.policy");
  const nlohmann::json report =
      answer("ghost defence.policy " + highlights + "/check --role DB,LB --seconds 3");
  const double learned = report["models"]["learned"]["mean_error"];
  CHECK(report["players"] > 900);
  CHECK(learned <= 2.10);
  CHECK(learned <= 0.75 * report["models"]["cover"]["mean_error"].get<double>());

  const nlohmann::json together = answer("ghost defence.policy " + highlights + "/check --together");
  const nlohmann::json& models = together["models"];
  CHECK(together["plays"] > 80);
  CHECK(models["learned"]["mean_error"] < models["cover"]["mean_error"]);
  CHECK(models["learned"]["mean_error"] < models["zone"]["mean_error"]);
  CHECK(together["real"]["separation"] < models["constant_velocity"]["separation"]);
}

TEST_CASE_METHOD(test::Terminal, "learned receivers and ball carriers beat constant velocity") {
  const std::string highlights = "'" + test::shared_data("nfl/highlights").string() + "'";
  succeed("understudy learn " + highlights + "/learn --role RB,WR,TE -o offence.policy");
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
