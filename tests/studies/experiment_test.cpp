#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "studies/experiment/comparison.hpp"
#include "studies/experiment/summary.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("an experiment fills every blank in a program's argument") {
  const Scratch folder;
  const experiment::Comparison comparison(folder.write("e.toml", R"(
seeds = [7]
[[tasks]]
teacher = 'long-ball'
minutes = 0.1
[[contenders]]
method = 'program'
command = ['sh', '-c', 'test -f "{recording}" && test -f "{recording}" && echo {seed} {seed} > told']
)"));
  comparison.perform(0);
  CHECK(contents(folder / "told") == "7 7\n");
}

TEST_CASE("with no goals, a contender's share is even and its interval wide") {
  const experiment::Task task;
  const experiment::Contender contender;
  const std::vector<experiment::Entry> entries =
      experiment::entries_for(task, {{.task = &task, .contender = &contender}},
                              {experiment::Json::parse(R"({"units": {"1": [[0, 0], [0, 0]]}})")});
  const auto [share, low, high] = entries.at(0).strength;
  CHECK((share == 0.5 && low < 0.1 && high > 0.9));
}

TEST_CASE("an experiment refuses a teacher in a game that it cannot judge") {
  const Scratch folder;
  const auto file = folder.write(
      "e.toml", "[[tasks]]\ngame = 'squad'\nteacher = 'walk-in'\n[[contenders]]\nmethod = 'clone'\n");
  CHECK_THROWS_WITH(experiment::Experiment::read(file),
                    ContainsSubstring("e.toml:2: ") && ContainsSubstring("a game that has matches"));
}

}  // namespace
}  // namespace understudy::test
