#include <catch2/generators/catch_generators.hpp>

#include "common/text.hpp"
#include "tests/cli/terminal.hpp"

using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;
using understudy::formatted;

TEST_CASE("a game of one side is recorded, and its clone is judged beside its scripts") {
  const Terminal terminal;
  const std::string game = GENERATE(" --program unruly_game", " --program 'unruly_game once'");
  CHECK(terminal.answer("record --minutes 1 -o a.h5" + game)["samples"] == 700);
  terminal.succeed("understudy learn a.h5 -o a.policy");
  const nlohmann::json report = terminal.answer("match a.policy frozen --matches 3" + game);
  CHECK(report["sides"][0]["scores"] == nlohmann::json{100, 100, 100});
  CHECK(report["sides"][0]["measures"]["dodges"] == 30);
  CHECK(report["sides"][1]["measures"]["idle_share"] == 1);
  CHECK(report["lead"]["mean"] == 30);
  terminal.check_refused("match a.policy reckless" + game, "no script 'reckless'; choose careful or frozen");
  terminal.check_refused("match a.policy --program fighter_server", "its sensor 'rock' is not in the game");
  terminal.check_refused("match a.policy --program true", "a game must call us_next_match");
  terminal.check_refused("match a.policy --program ./missing", "cannot start './missing'");
}

TEST_CASE("a clone is calibrated in a game that says what a warier teacher would have done") {
  const Terminal terminal;
  terminal.succeed(
      "understudy record --minutes 1 -o a.h5 --program unruly_game && understudy learn a.h5 -o a.policy");
  terminal.check_refused("calibrate a.policy -o b.policy --program unruly_game",
                         "call us_show before us_act");
  terminal.check_refused("calibrate a.policy -o b.policy", "name its game with --program");
  const std::string game = " --program 'unruly_game wary'";
  const nlohmann::json report = terminal.answer("calibrate a.policy -o b.policy" + game);
  CHECK(std::abs(report["agreement"].get<double>() - 0.7) < 0.01);
  CHECK(report["calibration_error_before"] > 0.25);
  const nlohmann::json played = terminal.answer("match b.policy --matches 3" + game)["sides"][0];
  CHECK(played["score"]["mean"] == 100);
  CHECK(played["measures"]["calibration_error"] < 0.05);
}

TEST_CASE("a game that crashes, hangs or sends nonsense is named with the cause, and its teaching is kept") {
  const auto [how, cause] = GENERATE(table<std::string, std::string>({{"crash", "it crashed (Killed)"},
                                                                      {"hang", "it was silent for 2 s"},
                                                                      {"quit", "it failed with status 3"},
                                                                      {"babble", "not a message"},
                                                                      {"reward", "must be a number"},
                                                                      {"goal", "'style' is not among"},
                                                                      {"sensor", "'rock'"}}));
  CAPTURE(how);
  const Terminal terminal;
  const std::string game = " --patience 2 --program 'unruly_game " + how + "'";
  const ShellResult recording = shell(terminal.folder, "understudy record --minutes 1 -o a.h5" + game);
  CHECK(recording.status == 1);
  CHECK_THAT(recording.err, ContainsSubstring("'unruly_game', in the match with seed") &&
                                ContainsSubstring(cause) && ContainsSubstring("is in a.h5.journal"));
  terminal.succeed("understudy learn a.h5.journal -o a.policy");
  CHECK(terminal.answer("info a.policy")["samples"] >= 150);
  terminal.check_refused("match a.policy --matches 2 --threads 1" + game, cause);
}

TEST_CASE("the fighter plays the same matches as a child and in its own process, and its dial rises") {
  const Terminal terminal;
  terminal.succeed("fighter_server record --minutes 3 -o a.h5 && understudy learn a.h5 -o a.policy");
  const std::string game = " --program fighter_server";
  const auto own = nlohmann::json::parse(terminal.succeed("fighter_server match a.policy --json").out);
  CHECK(own == terminal.answer("match a.policy --threads 2" + game));
  CHECK_THAT(shell(terminal.folder, "fighter_server match nobody").err,
             ContainsSubstring("no script 'nobody'"));

  terminal.succeed("understudy tune a.policy --decisions 40000 -o b.policy" + game);
  for (const std::string policy : {"a.policy", "b.policy"}) {
    double weaker = -HUGE_VAL;
    for (const std::string difficulty : {"-1", "0", "1"}) {
      const auto score = terminal.answer(formatted("match --matches 60 --difficulty={} {}{}", difficulty,
                                                   policy, game))["sides"][0]["score"];
      CAPTURE(policy, difficulty, score);
      CHECK(score["interval"][0] > std::exchange(weaker, score["interval"][1]));
    }
  }
}

TEST_CASE("an experiment in a user's game judges a clone, a script and his own method") {
  const Terminal terminal;
  terminal.folder.write("mine.py", R"(
class Counter:
    def new_agent(self, seed):
        ticks = iter(range(100))
        return lambda situation: {"dodge": next(ticks) < 7}

def learn(recording, seed):
    return Counter()
)");
  terminal.folder.write("e.toml", R"(
seeds = 2
tasks = [{ program = ["unruly_game"], minutes = 1, matches = 3 }]
contenders = [
  { method = "clone" },
  { method = "script", script = "frozen", seeds = 1 },
  { method = "python", function = "mine:learn", seeds = 1 },
]
)");
  terminal.succeed("understudy compare e.toml -o results");
  const auto runs = nlohmann::json::parse(contents(terminal.folder / "results/results.json"))["runs"];
  REQUIRE(runs.size() == 4);
  CHECK(runs[0]["measures"]["score"] == 100);
  CHECK(runs[0]["measures"]["idle_share"].get<double>() > 0.69);
  CHECK(runs[0]["measures"]["teachers_idle_share"].get<double>() < 0.71);
  CHECK(runs[2]["measures"]["score"] == 70);
  CHECK(runs[3]["measures"]["dodges"] == 7);
}
