#include <catch2/generators/catch_generators.hpp>

#include "datasets/recording_file.hpp"
#include "learner/policy.hpp"
#include "tests/cli/terminal.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

namespace {

Recording imported(const Terminal& terminal, const std::string& arguments) {
  terminal.succeed("understudy import " + arguments + " -o back.h5 --force");
  return read_recording(terminal.folder / "back.h5");
}

std::string python(const Terminal& terminal, const std::string& code) {
  terminal.folder.write("script.py", "import h5py, json, numpy as np\n" + code);
  return terminal.succeed("python script.py").out;
}

/// The action is the die that is seen, so one that is stored a step off shows.
Recording dice() {
  Actuator pick = Actuator::category("pick", {"0", "2", "3"});
  pick.numeric_categories = true;
  Recording recording = scripted(ok(Schema::make({{Sensor::number("die"), Sensor::number("noise")}, {pick}})),
                                 12, 7, [](int, Random& random, Situation& seen, Action& done) {
                                   const auto face = static_cast<float>(random.below(3));
                                   seen.set("die", face).set("noise", between(random, 0, 1));
                                   done.set("pick", face);
                                 });
  for (int at = 0; Episode& episode : recording.episodes) {
    episode.ending = at % 2 == 0 ? Ending::terminated : Ending::truncated;
    episode.samples.resize(7 - at % 3);
    episode.samples.back().reward = static_cast<float>(at++);
  }
  return recording;
}

}  // namespace

TEST_CASE("export then import keeps every sample, boundary and action's timing") {
  const std::string format = GENERATE("minari", "d4rl", "csv", "parquet");
  const Terminal terminal;
  const Recording original = dice();
  write_recording(terminal.folder / "dice.h5", original);
  terminal.succeed("understudy export dice.h5 --format " + format + " -o dice-v0");
  const Recording back = imported(terminal, "dice-v0");
  CHECK(back.schema.actuators()[0].categories == original.schema.actuators()[0].categories);
  CHECK(std::ranges::equal(back.episodes, original.episodes, [](const Episode& a, const Episode& b) {
    return a.ending == b.ending &&
           std::ranges::equal(a.samples, b.samples, [](const Sample& x, const Sample& y) {
             return x.situation == y.situation && x.action == y.action && x.reward == y.reward;
           });
  }));

  write_recording(terminal.folder / "all.h5", scripted(everything(), 3, 20, do_everything));
  terminal.succeed("understudy export all.h5 --format " + format + " -o all-v0");
  const Recording all = imported(terminal, "all-v0");
  CHECK(all.episodes.size() == 3);
  CHECK(all.sample_count() == 60);
  CHECK((all.schema == everything()) == (format == "csv" || format == "parquet"));
}

TEST_CASE("h5py reads what is exported as the specifications describe") {
  const Terminal terminal;
  write_recording(terminal.folder / "dice.h5", dice());
  terminal.succeed(
      "understudy export dice.h5 --format minari -o dice-v0 && understudy export dice.h5 --format d4rl -o "
      "flat.hdf5");
  CHECK(python(terminal, R"(
facts = json.load(open("dice-v0/data/metadata.json"))
file = h5py.File("dice-v0/data/main_data.hdf5")
assert sorted(file) == sorted(f"episode_{n}" for n in range(facts["total_episodes"]))
assert json.loads(facts["action_space"]) == {"type": "Discrete", "dtype": "int64", "start": 0, "n": 4}
assert json.loads(facts["observation_space"])["shape"] == [2]
last = file["episode_11"]
assert last["observations"].shape == (6, 2) and last["actions"].dtype == np.int64 and last["truncations"].dtype == bool
assert (last.attrs["id"], last.attrs["total_steps"], last["rewards"][-1]) == (11, 5, 11)
assert (np.array([0, 2, 3])[last["observations"][:-1, 0].astype(int)] == last["actions"]).all()
flat = h5py.File("flat.hdf5")
assert (flat["next_observations"][:6] == flat["observations"][1:7]).all()
print(facts["dataset_id"], facts["total_steps"], flat["terminals"][:].sum(), flat["timeouts"][:].sum())
)") == "dice-v0 72 6 6\n");
  terminal.check_refused("export dice.h5 --format minari -o dice-v0/", "already there");
  terminal.check_refused("export dice.h5 --format d4rl -o flat.hdf5", "already there");
  terminal.check_refused("export dice.h5 -o x", "--format", 2);
  terminal.check_refused("export dice.h5 --format csv --rename noise=time -o x.csv",
                         "two columns would be headed 'time'");
  CHECK_FALSE(exists(terminal.folder / "x.csv"));
}

TEST_CASE("names stay text in an exported CSV file, and come back as they were") {
  const Terminal terminal;
  terminal.folder.write("in.csv", "=SUM(A1),action\n-1,@left\n2,-right\n");
  const Recording original = imported(terminal, "in.csv");
  terminal.succeed("understudy export back.h5 --format csv -o out.csv");
  CHECK_THAT(contents(terminal.folder / "out.csv"),
             ContainsSubstring("\"'=SUM(A1)\"") && ContainsSubstring("-1,\"'@left\""));
  CHECK(imported(terminal, "out.csv --actions action").schema == original.schema);
}

TEST_CASE("Minari and robomimic files are read in order, without their cameras") {
  const Terminal terminal;
  python(terminal, R"(
import os
os.makedirs("maze-v1/data")
with h5py.File("maze-v1/data/main_data.hdf5", "w") as file:
    for n in range(12):
        episode = file.create_group(f"episode_{n}")
        rows = 3 if n == 4 else 4
        episode["observations/place"] = np.full((rows, 2), n)
        episode["observations/view"] = np.zeros((rows, 32, 32, 3), np.uint8)
        episode["observations/mission"] = ["go"] * rows
        episode.update(actions=[0, 2, 3], rewards=[0, 0, 1.0], terminations=[False, False, True], truncations=[False] * 3)
for name, keys in {"arm": ["eye", "hand"], "blind": ["eye"]}.items():
    with h5py.File(name + ".hdf5", "w") as file:
        file["mask/train"] = np.array([b"demo_10"])
        for n in (2, 10):
            demo = file.create_group(f"data/demo_{n}")
            demo.update(actions=np.full((3, 2), 0.5), dones=[0, 1, 1], states=np.ones((3, 9)))
            for key in keys:
                shape = (3, 84, 84, 3) if key == "eye" else (3, 4)
                demo["obs/" + key], demo["next_obs/" + key] = np.zeros(shape), np.ones(shape)
)");
  CHECK_THAT(terminal.succeed("understudy import maze-v1 -o maze.h5").err,
             ContainsSubstring("an observation short: episode_4") &&
                 ContainsSubstring("'observations.mission', 'observations.view'"));
  const Recording maze = read_recording(terminal.folder / "maze.h5");
  CHECK(maze.episodes.size() == 11);
  CHECK(maze.episodes.back().final_situation == Values{11, 11});
  CHECK(maze.episodes.back().recording == "maze-v1");
  CHECK(maze.schema.actuators()[0].categories == std::vector<std::string>{"0", "2", "3"});

  const Recording arm = imported(terminal, "arm.hdf5");
  CHECK(arm.schema.sensors()[0].name == "hand");
  CHECK(arm.episodes[1].id == "demo_10");
  CHECK(arm.episodes[1].samples.size() == 3);
  CHECK(arm.episodes[1].final_situation == Values(4, 1));
  CHECK(imported(terminal, "arm.hdf5 --where train=true").episodes.size() == 1);
  terminal.check_refused("import blind.hdf5 -o x.h5", "only observations are camera");
  CHECK(imported(terminal, shared_data("demonstrations/robosuite").string()).sample_count() == 412);
}

TEST_CASE("Godot's demonstrations pair each observation with the action on it") {
  const Terminal terminal;
  terminal.folder.write(
      "g.json", "[[[[0.0, 1], [0.1, 0.9], [0.2, 0.8]], [[1.0, 0.0], [0.5, -0.5]]], [[[5, 5]], []]]\n");
  const Recording read = imported(terminal, "g.json");
  REQUIRE(read.episodes.size() == 1);
  CHECK(read.episodes[0].samples[1].situation == Values{0.1F, 0.9F});
  CHECK(read.episodes[0].samples[1].action == Values{0.5F, -0.5F});
  CHECK(read.episodes[0].final_situation == Values{0.2F, 0.8F});
  terminal.folder.write("short.json", "[[[[0], [1]], [[1]]], [[[0]], [[1]]]]");
  terminal.check_refused("import short.json -o x.h5",
                         "short.json: episode 1: it has 1 observation for 1 action");
  terminal.folder.write("ragged.json", "[[[[0], [1, 2]], [[1]]]]");
  terminal.check_refused("import ragged.json -o x.h5", "step 1 of its observations has 2 numbers");
}

TEST_CASE("Unity's demonstrations are shifted by their one-step lag, and read past a wrong count") {
  const Terminal terminal;
  const std::filesystem::path folder = shared_data("demonstrations/unity");
  const std::string dino = (folder / "DinoDemo.demo").string();
  const std::vector<Sample> shifted = imported(terminal, dino).episodes[0].samples;
  const std::vector<Sample> as_stored = imported(terminal, dino + " --unshifted").episodes[0].samples;
  REQUIRE(shifted.size() == 247);
  for (std::size_t at = 0; at + 1 < shifted.size(); ++at)
    REQUIRE(shifted[at].action == as_stored[at + 1].action);

  std::string bytes = contents(dino);
  terminal.folder.write("cut.demo", bytes.substr(0, bytes.size() / 2));
  terminal.check_refused("import cut.demo -o x.h5", "of 248 is cut short");
  // As after a crash: a header with no count, and a torn last record.
  bytes.replace(0, 33, std::string("\x02\x08\x01") + std::string(30, '\0')).resize(bytes.size() - 100);
  terminal.folder.write("crashed.demo", bytes);
  CHECK(imported(terminal, "crashed.demo").sample_count() == 246);

  bytes = contents(dino);
  bytes[bytes.find("\x18\xf8\x01") + 1] -= 2;
  terminal.folder.write("miscounted.demo", bytes);
  CHECK(imported(terminal, "miscounted.demo").sample_count() == 247);
  terminal.check_refused("info " + (folder / "testdcvis.demo").string(), "only observations are camera");

  // The second action tilts the platform about the axis of the second observation.
  const std::vector<Sample> balancing =
      imported(terminal, (folder / "Expert3DBall.demo").string()).episodes[0].samples;
  const auto tilted_as_told =
      std::ranges::count_if(std::span(balancing).first(100), [](const Sample& sample) {
        return ((&sample)[1].situation[1] > sample.situation[1]) == (sample.action[1] > 0);
      });
  CHECK(tilted_as_told > 90);
  terminal.check_refused("import " + dino + " -o " + "cut.demo", "already there");
}

TEST_CASE("recordings are filtered, split, renamed and merged, and better episodes can count more") {
  const Terminal terminal;
  write_recording(terminal.folder / "dice.h5", dice());
  CHECK(imported(terminal, "dice.h5 --where 'reward>=9' --where 'samples>5'").episodes.size() == 2);
  const nlohmann::json parts = terminal.answer("split dice.h5 --share 0.25 -o a.h5 --check b.h5");
  CHECK(parts["check"]["episodes"] == 3);
  terminal.succeed("understudy import b.h5 --rename die=face -o c.h5");
  terminal.check_refused("import a.h5 c.h5 -o x.h5", "die");
  CHECK(imported(terminal, "a.h5 c.h5 --rename face=die").sample_count() == 72);
  terminal.check_refused("import a.h5 --rename dye=face -o x.h5",
                         "no input has a sensor or actuator named dye");
  terminal.check_refused("import a.h5 --rename die=noise -o x.h5", "after --rename");

  write_recording(terminal.folder / "all.h5", scripted(everything(), 1, 3, do_everything));
  const SchemaSpec renamed =
      imported(terminal,
               "all.h5 --rename me=self --rename armed=ready --rename turn=steer --rename foes=rivals")
          .schema.spec();
  CHECK(renamed.origin == "self");
  CHECK(renamed.mirror->swap[1].first == "steer.left");

  // Two of three episodes go left, and earn nothing by it.
  std::string table = "episode,fork,action,reward\n";
  for (int row = 0; row < 300; ++row)
    table += std::to_string(row / 5) + (row / 5 % 3 == 0 ? ",1,right,1\n" : ",1,left,0\n");
  terminal.folder.write("fork.csv", table);
  const auto way = [&](const std::string& option) {
    return terminal.succeed("understudy learn fork.csv -o f.policy" + option +
                            R"( && echo '{"situation": {"fork": 1}}' | understudy act f.policy --likeliest)");
  };
  CHECK_THAT(way("").out, ContainsSubstring("left"));
  CHECK_THAT(way("").err, ContainsSubstring("--favour-rewards"));
  CHECK_THAT(way(" --favour-rewards").out, ContainsSubstring("right"));
}
