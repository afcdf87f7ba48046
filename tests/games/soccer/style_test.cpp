#include "games/soccer/style.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/files.hpp"

using namespace understudy;
using namespace understudy::soccer;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("soccer: the example team files load") {
  CHECK(load_style(test::project_file("examples/teams/buckland.toml")) == Style{});
  CHECK(load_style(test::project_file("examples/teams/shoot-on-sight.toml")).shot_clearance < 0);
}

TEST_CASE("soccer: a team file changes what it names, however it was saved") {
  const test::Scratch folder;
  Style expected = styles().back().style;
  expected.min_pass = 3;
  expected.attacking = {0, 1, 2, 17};
  CHECK(load_style(folder.write("team.toml",
                                "\xEF\xBB\xBFversion = 1\r\n\r\nmin_pass = 3\r\nbased_on = 'Dribbling'\r\n"
                                "attacking = [0, 1, 2, 17]")) == expected);
}

TEST_CASE("soccer: a bad team file is refused with its line and cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "team.toml: has no format version"},
      {"version = 2\nnew_key = 1", "team.toml:1: format version 2 is newer"},
      {"version = 1\n\nconfort_zone = 3", "team.toml:3: unknown key 'confort_zone'"},
      {"version = 1\nmin_pass = 'far'", "team.toml:2: 'min_pass' must be a number from 0 to 50"},
      {"version = 1\nmin_pass = nan", "must be a number"},
      {"version = 1\nanswer_chance = true", "must be a number"},
      {"version = 1\nmin_pass = 3,5", "team.toml:2:"},
      {"version = 1\nmin_pass = 30", "above 'max_pass'"},
      {"version = 1\nattacking = [1, 2, 3]", "four regions"},
      {"version = 1\ndefending = [1, 2, 3, 18]", "four regions"},
      {"version = 1\nbased_on = 'me'", "must be one of buckland"},
      {std::string(100'000, '#'), "too long"},
  }));
  const test::Scratch folder;
  CHECK_THROWS_WITH(load_style(folder.write("team.toml", text)), ContainsSubstring(message));
}
