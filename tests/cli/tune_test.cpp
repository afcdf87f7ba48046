#include "tests/cli/terminal.hpp"

using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("tune resumes after a kill, and match and act turn its dial") {
  const Terminal terminal;
  terminal.succeed(
      "understudy record --game soccer --teacher dribbling --minutes 2 -o a.h5 && understudy learn a.h5 -o "
      "a.policy");
  const std::string before = contents(terminal.folder / "a.policy");
  terminal.folder.write("goals.toml", "[goals]\nkeep_the_ball = 1\n");
  const std::string tune =
      "understudy tune a.policy --game soccer --against dribbling,chasers --goals goals.toml --goal "
      "Score=0.5 -o b.policy";
  terminal.succeed(
      tune +
      " --minutes 5 & until [ -f b.policy.checkpoint ] || ! kill -0 $!; do sleep 0.1; done; kill -9 $!");
  terminal.check_refused("tune a.policy -o b.policy",
                         "b.policy.checkpoint: the checkpoint is of a run with another");
  const ShellResult resumed = terminal.succeed(tune + " --decisions 150000 --json");
  CHECK_THAT(resumed.err, ContainsSubstring("Resuming after round"));
  CHECK(nlohmann::json::parse(resumed.out)["rounds"].back()["decisions"] >= 150'000);
  CHECK_FALSE(std::filesystem::exists(terminal.folder / "b.policy.checkpoint"));
  CHECK(contents(terminal.folder / "a.policy") == before);
  CHECK(terminal.answer("info b.policy")["tuned_for"] ==
        terminal.answer("info goals.toml")["goals"].patch(
            R"([{"op": "add", "path": "/score", "value": 0.5}])"_json));

  const auto played = [&](const std::string& side) {
    return terminal.answer("match " + side + " buckland --matches 1 --minutes 1")["sides"][0]["heat_maps"];
  };
  CHECK(played("--difficulty 0 b.policy") == played("a.policy"));
  CHECK(played("--difficulty -1 b.policy") != played("a.policy"));
  terminal.succeed("understudy prune b.policy --megabytes 2 -o c.policy");
  CHECK(played("--difficulty 1 c.policy") != played("c.policy"));

  CHECK(played("--difficulty -1 a.policy") != played("a.policy"));
  terminal.check_refused("match buckland b.policy --difficulty adaptive", "buckland: only a policy");
  terminal.check_refused("match b.policy buckland --difficulty 2", "from -1 to 1", 2);
  terminal.check_refused("tune a.policy -o a.policy", "one of the inputs");
  terminal.check_refused("tune a.policy --goal win -o d.policy", "no goal 'win'");
  terminal.check_refused("tune a.policy --against nobody -o d.policy", "no team 'nobody'");
  terminal.check_refused("tune a.policy --game football -o d.policy", "not learned from football");
}

TEST_CASE("a table with rewards tunes a policy, whose difficulty a line of act can change") {
  const Terminal terminal;
  std::string table = "episode,light,pedal,reward\n";
  for (unsigned row = 0, dice = 1; row < 3000; ++row) {
    dice = dice * 1'103'515'245 + 12'345;
    const bool green = (dice >> 16 & 1) != 0;
    const bool go = (dice >> 24 & 1) != 0;
    table += std::to_string(row / 5) + (green ? ",green" : ",red") + (go ? ",go," : ",stop,") +
             (go == green ? "1\n" : "0\n");
  }
  terminal.folder.write("lights.csv", table);
  terminal.succeed("understudy learn lights.csv --actions pedal -o a.policy");
  terminal.check_refused("tune a.policy -o b.policy", "not from one of our games");
  terminal.succeed("understudy tune a.policy --from lights.csv --actions pedal -o b.policy");
  terminal.folder.write("lines", R"({"situation": {"light": "red"}}
{"situation": {"light": "red"}, "difficulty": -1}
{"situation": {"light": "red"}, "difficulty": 3}
)");
  const std::string out = terminal.succeed("understudy act b.policy --likeliest --difficulty 1 < lines").out;
  CHECK(out.find("stop") < out.find("go"));
  CHECK_THAT(out, ContainsSubstring("\"go\"") && ContainsSubstring("line 3: a difficulty is from -1 to 1"));
}
