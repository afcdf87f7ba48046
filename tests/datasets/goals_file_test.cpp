#include "datasets/goals_file.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/files.hpp"

using namespace understudy;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("goals are read however their names are typed, and mistakes name their line") {
  const test::Scratch folder;
  const std::vector<std::string> rewards{"score", "keep_the_ball"};
  const auto read = [&](std::string_view text) {
    return read_goals(folder.write("goals.toml", text), rewards);
  };
  const auto example = read_goals(test::project_file("examples/goals/possession.toml"), rewards);
  CHECK(example == std::map<std::string, float>{{"keep_the_ball", 1}, {"score", 0.5F}});
  CHECK(read("\xEF\xBB\xBFScore = 0.5\r\n\r\n\"Keep the ball\" = 1\r\n") == example);
  CHECK(read("[Goals]\nscore = 0.5\nkeep-the-ball = 1.0") == example);

  CHECK_THROWS_WITH(
      read("score = 1\nwin = 2"),
      ContainsSubstring("goals.toml:2: there is no goal 'win'; choose from score, keep_the_ball"));
  CHECK_THROWS_WITH(read("score = 1\nSCORE = 2"), ContainsSubstring("weighted twice"));
  for (const char* weight : {"nan", "true", "'high'", "1e9"})
    CHECK_THROWS_WITH(read(std::string("score = ") + weight),
                      ContainsSubstring("goals.toml:1: 'score' must be a number"));
  CHECK_THROWS_WITH(read("score = 0,5"), ContainsSubstring("goals.toml:1:"));
  CHECK_THROWS_WITH(read("score = 0"), ContainsSubstring("weights no goal"));
  CHECK_THROWS_WITH(read("version = 2"), ContainsSubstring("newer"));
}
