// The commands that record, learn, act and look inside, as a user runs them.
#include <format>
#include <sstream>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "tests/cli/terminal.hpp"

using namespace understudy;
using Catch::Matchers::ContainsSubstring;
using nlohmann::json;

namespace {

/// Drives that brake past mile 60, or honk there instead.
std::string drives(int first, int count, const std::string& late_action = "brake") {
  std::string table = "episode,mile,action\n";
  for (int episode = first; episode < first + count; ++episode) {
    for (int mile = 0; mile < 100; mile += 5) {
      table += std::format("{},{},{}\n", episode, mile + episode % 5, mile < 60 ? "cruise" : late_action);
    }
  }
  return table;
}

struct Teaching : test::Terminal {
  Teaching() {
    folder.write("monday.csv", drives(0, 10));
    succeed("understudy learn monday.csv -o p.policy");
  }

  std::vector<json> act(const std::string& lines, const std::string& arguments = "p.policy") const {
    folder.write("lines", lines);
    std::istringstream out(succeed("understudy act " + arguments + " <lines").out);
    std::vector<json> replies;
    for (std::string line; std::getline(out, line);) replies.push_back(json::parse(line));
    return replies;
  }

  json action_at_80(const std::string& policy) const {
    return act(R"({"situation": {"mile": 80}})", policy).at(0)["action"]["action"];
  }
};

}  // namespace

TEST_CASE_METHOD(Teaching, "act answers every line, good or bad") {
  const std::vector<json> replies = act(R"({"agent": 3, "situation": {"mile": 80}, "reset": true}
{"situation": {"mile": "far"}}
{"situation": {"miles": 1}}
not json
[1, 2]

{"agent": "bob", "situation": {"mile": 10}}
)" + std::string(100'000, '['));
  REQUIRE(replies.size() == 8);
  CHECK(replies[0]["action"] == json{{"action", "brake"}});
  CHECK(replies[0]["quality"] > 0.9);
  CHECK_THAT(replies[1]["error"].get<std::string>(),
             ContainsSubstring("line 2: sensor 'mile' must be a number"));
  CHECK_THAT(replies[2]["error"].get<std::string>(), ContainsSubstring("'miles' is not in the schema"));
  for (const int bad : {3, 4, 5, 7}) CHECK(replies[bad].contains("error"));
  CHECK(replies[6]["action"]["action"] == "cruise");
}

TEST_CASE_METHOD(Teaching, "act keeps a 70/30 habit and its ids, by seed") {
  std::string table = "x,action\n";
  for (int row = 0; row < 1000; ++row) table += row < 700 ? "1,0\n" : "1,3\n";
  folder.write("habit.csv", table);
  succeed("understudy learn habit.csv -o p.policy");
  std::string lines;
  for (int line = 0; line < 1000; ++line) lines += "{\"situation\": {\"x\": 1}}\n";
  const auto threes = [](const std::vector<json>& replies) {
    return std::ranges::count_if(replies, [](const json& reply) { return reply["action"]["action"] == 3; });
  };
  const std::vector<json> replies = act(lines, "p.policy --seed 4");
  CHECK(std::abs(threes(replies) - 300) < 50);
  CHECK((replies == act(lines, "p.policy --seed 4")));
  CHECK((replies != act(lines, "p.policy --seed 5")));
  CHECK(threes(act(lines, "p.policy --likeliest")) == 0);
}

TEST_CASE_METHOD(Teaching, "a hundred recordings are merged and learned with no game") {
  for (int day = 0; day < 100; ++day) folder.write(std::format("days/{}.csv", day), drives(day, 1));
  succeed("for day in days/*.csv; do understudy import $day -o $day.h5 && rm $day || exit 1; done");
  CHECK(answer("learn days -o all.policy")["samples"] == 2000);
  CHECK(answer("info all.policy")["episodes"] == 100);
  CHECK(action_at_80("all.policy") == "brake");
}

TEST_CASE_METHOD(Teaching, "weights, pins and forgetting work together") {
  folder.write("tuesday.csv", drives(0, 10, "honk"));
  succeed(R"(understudy pin p.policy p.pins.json --name stops --situation '{"mile": 80}')");
  succeed(
      R"(understudy pin p.policy p.pins.json --name goes --situation '{"mile": 5}' --action '{"action": "cruise"}')");
  CHECK(answer("recheck p.policy p.pins.json")["broken"] == 0);

  succeed("understudy learn monday.csv tuesday.csv --weights 1,20 -o both.policy");
  const test::ShellResult broken = test::shell(folder, "understudy recheck both.policy p.pins.json");
  CHECK(broken.status == 1);
  CHECK_THAT(broken.out, ContainsSubstring("BROKEN stops") && ContainsSubstring("holds  goes"));

  check_refused("forget both.policy --episode 3 -o x.policy", "choose one with --recording");
  check_refused("forget both.policy --recording friday -o x.policy", "monday, tuesday");
  CHECK(answer("forget both.policy --recording tuesday -o again.policy")["samples"] == 200);
  CHECK(answer("recheck again.policy p.pins.json")["broken"] == 0);
}

TEST_CASE_METHOD(Teaching, "explain, similar and weak-spots name sensors and recorded moments") {
  const json why = answer(R"(explain p.policy --situation '{"mile": 80}')")["actuators"]["action"];
  CHECK(why["sensors"][0]["name"] == "mile");
  CHECK(why["moments"][0]["recording"] == "monday");
  CHECK(why["moments"][0]["situation"]["mile"] == 80);

  succeed("understudy import monday.csv -o monday.h5");
  CHECK(answer("similar p.policy --from monday.h5 --episode 2 --time 4 --count 1")["moments"][0]["situation"]
                                                                                  ["mile"] == 22);

  std::string farther = "mile,action\n";
  for (int mile = 0; mile < 200; ++mile) farther += std::format("{},swerve\n", mile);
  folder.write("farther.csv", farther);
  succeed("understudy import farther.csv -o farther.h5");
  CHECK_THAT(answer("weak-spots p.policy farther.h5")["weak_spots"][0]["description"].get<std::string>(),
             ContainsSubstring("mile > 100"));
}

TEST_CASE_METHOD(Teaching, "a column that single precision would flatten is refused") {
  folder.write("stamps.csv", "stamp,action\n700000001,wait\n700000060,go\n");
  check_refused("learn stamps.csv -o x.policy", "column 'stamp': its values");
}

TEST_CASE_METHOD(Teaching, "prune fits a policy in a budget") {
  folder.write("month.csv", drives(0, 300));
  succeed(
      "understudy learn month.csv -o big.policy && understudy prune big.policy --megabytes 0.08 -o "
      "small.policy");
  CHECK(std::filesystem::file_size(folder / "big.policy") > 200'000);
  CHECK(std::filesystem::file_size(folder / "small.policy") <= 80'000);
  CHECK(action_at_80("small.policy") == "brake");
}

TEST_CASE_METHOD(Teaching, "bad files are refused and the output stays as it was") {
  const std::string policy = test::contents(folder / "p.policy");
  succeed("understudy import monday.csv -o good.h5");
  const std::string recording = test::contents(folder / "good.h5");
  folder.write("bad.h5", GENERATE_COPY(std::string(), recording.substr(0, recording.size() / 2),
                                       policy.substr(0, 100)));
  check_refused("learn bad.h5 -o p.policy", "bad.h5");
  CHECK((test::contents(folder / "p.policy") == policy));

  folder.write("bad.policy", GENERATE_COPY(std::string(), policy.substr(0, policy.size() - 1), recording));
  for (const char* command : {"act bad.policy", "ghost bad.policy monday.csv", "match bad.policy buckland"})
    check_refused(command, "bad.policy");
  check_refused("learn monday.csv -o good.h5", "--force");
  CHECK((test::contents(folder / "good.h5") == recording));
}

TEST_CASE_METHOD(test::Terminal, "record writes a recording, and guards both it and an interrupted one") {
  const json recorded = answer("record --game football --teacher zone --minutes 0.5 -o zone.h5");
  CHECK(answer("info zone.h5")["samples"] == recorded["samples"]);
  check_refused("record -o zone.h5", "--force");
  check_refused("record --teacher nobody -o x.h5", "buckland");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);

  succeed(R"(understudy record --minutes 1440 -o long.h5 & recorder=$!
             until [ -n "`find . -name long.h5.journal -size +100k`" ]; do kill -0 $recorder || exit 1; sleep 0.05; done
             kill -9 $recorder; wait; true)");
  check_refused("record -o long.h5", "interrupted");
  CHECK(answer("import long.h5.journal -o rescued.h5")["samples"] > 100);
}

TEST_CASE_METHOD(test::Terminal, "the football demo's learned rule follows the scripted defenders") {
  const std::string out = succeed("understudy demo --game football --minutes 3").out;
  const auto yards_after = [&](const std::string& words) {
    return std::stod(out.substr(out.find(words) + words.size()));
  };
  CHECK(yards_after("It stayed ") < yards_after("straight on stays ") / 2);
}

TEST_CASE_METHOD(test::Terminal, "a file that is named twice is learned once") {
  folder.write("drives.csv", drives(0, 6));
  const json once = answer("learn drives.csv -o once.policy");
  const json twice = answer("learn drives.csv ./drives.csv -o twice.policy");
  CHECK(twice["samples"] == 120);
  CHECK(twice["agreement"] == once["agreement"]);
}
