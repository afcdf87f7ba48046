#include "datasets/recording_file.hpp"
#include "tests/datasets/refusals.hpp"
#include "tests/support/files.hpp"

namespace understudy {
namespace {

/// Has h5py write a file of two episodes, with some datasets replaced and then some more code run.
Recording read_with(const std::string& datasets, const std::string& code = "") {
  const test::Scratch folder;
  folder.write(
      "make.py",
      "import h5py, numpy as np\n"
      "d = dict(observations=np.arange(8.).reshape(4, 2), actions=[0, 2, 3, 0], rewards=np.ones((4, 1)),\n"
      "         terminals=[False, True, False, True]) | dict(" +
          datasets +
          ")\n"
          "f = h5py.File('d.hdf5', 'w')\n"
          "f.update({name: data for name, data in d.items() if data is not None})\n" +
          code);
  const test::ShellResult made = test::shell(folder, "python make.py");
  REQUIRE(made.err.empty());
  return read_recording(folder / "d.hdf5");
}

TEST_CASE("user case 20: only the action ids that occur are choices, and a short episode is named") {
  const Recording recording = read_with("");
  CHECK(recording.schema.actuator("actions")->categories == std::vector<std::string>{"0", "2", "3"});
  CHECK(recording.episodes.at(1).samples.at(0) == Sample{.situation = {4, 5}, .action = {2}, .reward = 1});
  CHECK_REFUSES(read_with("observations=np.ones((3, 2))"), "'observations' runs out in episode 1");
  CHECK_REFUSES(read_with("observations=[[0.], [1], [np.nan], [3]]"),
                "episode '1', sample 0: sensor 'observations'");
}

TEST_CASE("D4RL actions keep the shape that the environment expects") {
  const auto actuator = [](const std::string& actions) {
    return read_with("actions=" + actions).schema.actuators()[0];
  };
  CHECK(actuator("[0., 1, 1, 0]").numeric_categories);
  CHECK(actuator("[0.5, 1, 1, 0]").kind == Kind::number);
  CHECK(actuator("np.ones((4, 1))").kind == Kind::vector);
}

TEST_CASE("a reset that only next_observations shows ends the episode") {
  const Recording recording = read_with("terminals=None, next_observations=[[2, 3], [4, 5], [9, 9], [8, 8]]");
  REQUIRE(recording.episodes.size() == 2);
  CHECK(recording.episodes[0].ending == Ending::truncated);
  CHECK(recording.episodes[0].final_situation == Values{9, 9});
}

TEST_CASE("HDF5 files that cannot be used are refused with the cause") {
  CHECK_REFUSES(read_with("observations=None"), "it holds actions, rewards, terminals");
  CHECK_REFUSES(read_with("actions=['a', 'b', 'c', 'd']"), "'actions' must hold numbers");
  CHECK_REFUSES(read_with("actions=h5py.ExternalLink('other.h5', 'a')",
                          "h5py.File('other.h5', 'w')['a'] = [0, 1, 0, 1]"),
                "link to another file");
  CHECK_REFUSES(
      read_with("actions=None", "f.create_dataset('actions', data=[0, 1, 0, 1], external='raw.bin')"),
      "in other files");
  CHECK_REFUSES(read_with("actions=None", "f.create_dataset('actions', (10**12,), 'f4', chunks=(10,))"),
                "far more data");
}

TEST_CASE("real D4RL files are read") {
  const Recording cartpole = read_recording(test::shared_data("demonstrations/cartpole/cartpole.hdf5"));
  CHECK(cartpole.episodes.size() == 57);
  CHECK(cartpole.sample_count() == 26'964);
  const Recording robot = read_recording(test::shared_data("demonstrations/d4rl-layout/trajectories.hdf5"));
  CHECK(robot.sample_count() == 20'000);
  CHECK(robot.schema.actuator("actions")->size == 3);
}

}  // namespace
}  // namespace understudy
