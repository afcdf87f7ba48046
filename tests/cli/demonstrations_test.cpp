// Other tools' demonstrations and people's tables, from the file to the answer.
#include <format>
#include <set>
#include <sstream>

#include <catch2/generators/catch_generators.hpp>

#include "datasets/recording_file.hpp"
#include "tests/cli/terminal.hpp"

namespace understudy::demonstrations_test {
namespace {

using Catch::Matchers::ContainsSubstring;
using nlohmann::json;

struct Bringing : test::Terminal {
  static std::string case_file(const std::string& name) {
    return test::shared_data("../cases/files/" + name).string();
  }

  Recording brought(const std::string& arguments) const {
    succeed("understudy import " + arguments + " -o brought.h5 --force");
    return read_recording(folder / "brought.h5");
  }

  /// What the policy does in each situation.
  std::vector<json> actions_of(const std::string& policy, const std::vector<json>& situations) const {
    std::string lines;
    for (const json& situation : situations) lines += json{{"situation", situation}}.dump() + "\n";
    folder.write("asked.txt", lines);
    std::istringstream answers(succeed("understudy act " + policy + " <asked.txt").out);
    std::vector<json> actions;
    for (std::string line; std::getline(answers, line);) actions.push_back(json::parse(line).at("action"));
    return actions;
  }
};

TEST_CASE_METHOD(Bringing, "a jump beside a stick is exactly 0 or 1") {
  const auto [file, jump] = GENERATE(table<std::string, std::string>(
      {{"unity-steer-and-jump.demo", "actions.0"}, {"godot-steer-and-jump.json", "actions.1"}}));
  succeed("understudy learn " + case_file(file) + " -o a.policy");
  std::vector<json> situations;
  for (int at = 0; at <= 100; ++at) situations.push_back({{"observations", {0.3, at / 100.0}}});
  std::set<json> jumps;
  for (const json& action : actions_of("a.policy", situations)) jumps.insert(action.at(jump));
  CHECK(jumps == std::set<json>{0, 1});
}

TEST_CASE_METHOD(Bringing, "an action that Unity masks is never chosen") {
  // The teacher takes door 2 unless it is masked, and then door 1. Door 0 he takes only when x is low.
  folder.write("make.py", R"(
import random, struct
def part(number, body): return bytes([number << 3 | 2, len(body)]) + body
def whole(body): return bytes([len(body)]) + body
def write(name, masks):
    data, last = whole(b'\x08\x01').ljust(33, b'\0') + whole(part(9, part(3, b'\x03'))), 0
    for step in range(600):
        x, shut = random.random(), masks and step % 7 == 3
        seen = part(13, part(4, part(1, struct.pack('f', x))) + part(8, b'VectorSensor_size1'))
        agent = (part(11, b'\0\0\1') if shut else b'') + (b'\x40\1' if step % 50 == 49 else b'') + seen
        data += whole(part(1, agent) + part(2, part(7, bytes([last]))))
        last = 0 if x < 0.2 else 1 if shut else 2
    open(name, 'wb').write(data)
random.seed(1)
write('a.demo', False)
write('b.demo', True)
)");
  succeed("python make.py && understudy learn a.demo b.demo --rename actions=door -o a.policy");
  std::vector<json> situations;
  for (int at = 0; at < 140; ++at) {
    const int mask = 1 + (at % 7);
    situations.push_back(
        {{"observations", {at / 140.0}}, {"door.allowed", {mask % 2, mask / 2 % 2, mask / 4}}});
  }
  const std::vector<json> actions = actions_of("a.policy", situations);
  for (std::size_t at = 0; at < situations.size(); ++at)
    CHECK(situations[at]["door.allowed"][actions.at(at)["door"].get<int>()] == 1);
  CHECK(actions_of("a.policy",
                   {{{"observations", {0.9}}}, {{"observations", {0.9}}, {"door.allowed", {1, 1, 0}}}}) ==
        std::vector<json>{{{"door", 2}}, {{"door", 1}}});
}

TEST_CASE_METHOD(Bringing, "Unity's sensors are matched by name, and an empty demonstration is left out") {
  const std::string swapped = case_file("unity-swapped-sensors");
  check_refused("import " + swapped + " -o x.h5", "no sensor 'Fuel'");
  const Sample alone = brought(swapped + "/b.demo").episodes.back().samples[0];
  const Recording both = brought(swapped + " --rename Battery=Fuel");
  CHECK(both.schema.sensors()[0].name == "FrontRay");
  CHECK(both.episodes.back().samples[0].situation == Values{alone.situation[1], alone.situation[0]});

  const test::ShellResult outcome =
      succeed("understudy import " + case_file("unity-with-empty") + " -o x.h5");
  CHECK_THAT(outcome.err,
             ContainsSubstring("good_0.demo: it holds no step with an action, so it is left out"));
  CHECK_THAT(outcome.out, ContainsSubstring("90 samples"));
  check_refused("import " + case_file("unity-with-empty/good_0.demo") + " -o y.h5", "no step with an action");
}

TEST_CASE_METHOD(Bringing, "d3rlpy's and D4RL's episodes end where and how they say") {
  const Recording second = brought(case_file("d3rlpy-2.h5"));
  CHECK(second.episodes.size() == 2);
  CHECK(second.sample_count() == 24);
  CHECK(second.episodes[1].samples[1].situation == Values{-3, -3.97F});
  CHECK(second.episodes[1].ending == Ending::terminated);
  const Recording first = brought(case_file("d3rlpy-1.h5"));
  CHECK(first.episodes.size() == 3);
  CHECK(first.episodes[0].ending == Ending::truncated);
  CHECK(brought(case_file("d4rl-ended-and-timed-out.hdf5")).episodes.at(0).ending == Ending::terminated);
}

TEST_CASE_METHOD(Bringing, "Minari's tables lose their padding, and our datasets are ones that it lists") {
  const Recording parquet = brought(case_file("minari-parquet-v0"));
  CHECK(parquet.sample_count() == 15);
  CHECK(parquet.schema.actuators()[0].categories == std::vector<std::string>{"1", "2", "3", "4"});
  CHECK(parquet.episodes[0].recording == "minari-parquet-v0");
  CHECK(parquet.episodes[0].final_situation == Values{2});
  CHECK(parquet.episodes[0].ending == Ending::terminated);
  check_refused("import " + case_file("minari-parquet-v0/data/0/part-0.parquet") + " -o x.h5",
                "name the dataset's folder");

  const std::string seeds = test::project_file("tests/fuzz/seeds/minari").string();
  succeed(std::format(
      "mkdir -p maze-v0/data/0 && cp {0}/*.json maze-v0/data && cp {0}/*.arrow maze-v0/data/0", seeds));
  const Recording arrow = brought("maze-v0");
  CHECK(arrow.schema.actuators().at(1).name == "actions.1");
  CHECK(arrow.episodes.at(0).samples.at(1) ==
        Sample{.time = 1, .situation = {1, 2, 1}, .action = {1, 0}, .reward = 1});

  CHECK_THAT(succeed("mkdir -p sets/mine && MINARI_DATASETS_PATH=sets understudy export maze-v0 --format "
                     "minari -o sets/mine/maze")
                 .out,
             ContainsSubstring("sets/mine/maze-v0"));
  const json facts = json::parse(test::contents(folder / "sets/mine/maze-v0/data/metadata.json"));
  CHECK(facts.at("dataset_id") == "mine/maze-v0");
  CHECK(facts.at("dataset_size").is_number_float());
}

TEST_CASE_METHOD(Bringing, "a LeRobot folder stands for its data, and not for the tables that describe it") {
  folder.write("arm/meta/info.json", "{}");
  folder.write("arm/meta/tasks.jsonl", "{\"task_index\": 0, \"task\": \"push\"}\n");
  succeed("mkdir -p arm/data/chunk-000 && cp " + case_file("lerobot-lists.parquet") +
          " arm/data/chunk-000/file-000.parquet");
  const Recording arm = brought("arm");
  CHECK(arm.sample_count() == 24);
  CHECK(arm.episodes.at(1).recording == "arm");
  folder.write("store.zarr/.zgroup", "{}");
  check_refused("import store.zarr -o x.h5", "Zarr store");
}

TEST_CASE_METHOD(Bringing, "learn says what each column became, and explain and weak-spots read as it does") {
  std::string table = "who,lap,x,junk,push\n";
  for (int row = 0; row < 200; ++row)
    table += std::format("p{}@example.org,{},{},{},{}\n", row / 50, row / 10, row % 10, row % 3,
                         row % 10 < 5 ? "left" : "right");
  folder.write("logs/t.csv", table);
  folder.write("logs/unplayed.csv", "who,lap,x,junk,push\n");
  folder.write("logs/unstarted.csv", "");
  const std::string options = " --actions push --episode-column lap --ignore junk";
  const test::ShellResult learned = succeed("understudy learn logs -o t.policy" + options);
  CHECK_THAT(learned.err, ContainsSubstring("  Episode   lap\n  Labels    who\n  Sensors   x\n  Actions   "
                                            "push (2 choices)\n  Left out  junk") &&
                              ContainsSubstring("unplayed.csv: left out"));
  CHECK(answer("explain t.policy --from logs/t.csv --episode 7 --time 8" + options)["action"]["push"] ==
        "right");
  folder.write("far.jsonl", "{\"x\": 90}\n{\"x\": 91}\n{\"x\": 92}\n");
  CHECK(answer("weak-spots t.policy far.jsonl")["weak_spots"].size() == 1);
  CHECK(answer("weak-spots t.policy logs" + options)["weak_spots"].empty());
  check_refused("weak-spots t.policy " + case_file("arrays.npz"), "the column 'x' is missing");

  CHECK(answer("split logs -o a.h5 --check b.h5 --by WHO --share 0.25" + options)["check"]["episodes"] == 5);
  std::set<Labels> people;
  for (const Episode& episode : read_recording(folder / "b.h5").episodes) people.insert(episode.labels);
  CHECK(people.size() == 1);
  check_refused("split logs -o c.h5 --check d.h5 --by day" + options,
                "has no label 'day'; choose from episode, recording, who");
}

TEST_CASE_METHOD(Bringing, "splitting keeps the team-mates of a play together") {
  const auto plays_in = [&](const std::string& file) {
    std::set<std::string> plays;
    for (const Episode& episode : read_recording(folder / file).episodes)
      plays.insert(episode.labels.at("play"));
    return plays;
  };
  succeed(
      "understudy record --game football --teacher man --minutes 1 -o man.h5 && understudy split man.h5 "
      "--share 0.5 -o a.h5 --check b.h5");
  for (const std::string& play : plays_in("b.h5")) CHECK_FALSE(plays_in("a.h5").contains(play));

  succeed(
      "understudy record --game soccer --teacher short-passing --minutes 1 -o five.h5 && understudy split "
      "five.h5 --share 0.5 -o c.h5 --check d.h5");
  const Recording five = read_recording(folder / "d.h5");
  REQUIRE(five.episodes.size() % 4 == 0);
  for (std::size_t at = 0; at < five.episodes.size(); ++at)
    CHECK(std::stoul(five.episodes[at].id) / 4 == std::stoul(five.episodes[at - (at % 4)].id) / 4);
}

}  // namespace
}  // namespace understudy::demonstrations_test
