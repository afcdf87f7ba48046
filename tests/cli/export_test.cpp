#include "common/refusal.hpp"
#include "learner/policy.hpp"
#include "tests/cli/terminal.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;

TEST_CASE_METHOD(Terminal, "a shipped policy fits its size, and holds no name, date or path") {
  Recording recording = scripted(everything(), 60, 50, do_everything, 1, "private-monday");
  recording.labels = {{"teacher", "private-coach"}, {"source", "/home/private/a.csv"}};
  for (Episode& episode : recording.episodes) {
    episode.id += "-private";
    episode.labels["player"] = "private-player";
    for (Sample& sample : episode.samples) sample.time += 1.7e9;
  }
  must(must(Policy::learn(recording)).save(folder / "a.policy"));
  const std::string original = contents(folder / "a.policy");
  REQUIRE(original.find("private") != std::string::npos);

  const auto report = answer("export a.policy --ship --megabytes 1 -o small.policy");
  CHECK(report["same_actions"] == 1);
  CHECK(report["samples"][1] == 0);
  CHECK(contents(folder / "small.policy").size() < original.size() / 2);
  CHECK(contents(folder / "small.policy").find("private") == std::string::npos);
  CHECK(answer("info small.policy")["shipped"] == true);
  check_refused("export a.policy --ship --megabytes 0.05 -o tiny.policy", "would harm its play; allow more");
  check_refused("learn small.policy -o other.policy", "a shipped model would be left behind");
  check_refused("prune small.policy --megabytes 1 -o other.policy", "holds no samples");
  check_refused("import small.policy -o other.h5", "holds no samples");
  check_refused("export a.policy --ship -o a.policy", "a.policy");
  CHECK(contents(folder / "a.policy") == original);
}
