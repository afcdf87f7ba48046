#include "datasets/refusal.hpp"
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

  CHECK(answer("export a.policy --ship -o whole.policy")["same_actions"] > 0.9);
  const auto cost =
      answer("export a.policy --ship -o small.policy --megabytes " + std::to_string(original.size() / 2e6));
  CHECK(cost["samples"][1] < cost["samples"][0]);
  CHECK(cost["same_actions"] < 1);
  CHECK(cost["same_actions"] > 0.5);
  CHECK(contents(folder / "small.policy").size() <= original.size() / 2 + 1);
  for (const char* name : {"whole.policy", "small.policy"}) {
    CHECK(contents(folder / name).find("private") == std::string::npos);
    for (const Episode& episode : must(Policy::load(folder / name)).teaching().episodes)
      CHECK(episode.samples.back().time < 5);
  }
  check_refused("export a.policy --ship --megabytes 0.001 -o tiny.policy", "allow more");
  check_refused("export a.policy --ship -o a.policy", "a.policy");
  CHECK(contents(folder / "a.policy") == original);
}
