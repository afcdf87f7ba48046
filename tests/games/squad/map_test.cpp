#include "games/squad/map.hpp"

#include <cmath>
#include <regex>
#include <set>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <glm/geometric.hpp>

#include "common/text.hpp"
#include "games/squad/walks.hpp"

using namespace understudy;
using namespace understudy::squad;
using Catch::Matchers::ContainsSubstring;

namespace {

const std::string small_map =
    "squad map 1\n"
    "S..#..X\n"
    "L..#...\n"
    "...#.oT\n"
    ".......\n";

std::string with(const std::string& from, const std::string& to) {
  return std::regex_replace(small_map, std::regex(from), to);
}

}  // namespace

TEST_CASE("walls block sight, low cover shelters, and a way is found around both") {
  const Map map = parse_map(small_map);
  const Vec2 leader = centre_of(map.squad[0]);
  const Vec2 threat = centre_of(map.threats[0]);
  CHECK_FALSE(map.sees(leader, threat));
  CHECK(map.sees(centre_of({4, 1}), threat));
  CHECK(map.shelters(threat, centre_of({4, 1})));
  CHECK_FALSE(map.shelters(threat, centre_of(map.objective)));

  Vec2 at = leader;
  double walked = 0;
  while (glm::distance(at, threat) > 0.1 && walked < 30) {
    walked += 0.1;
    at += 0.1 * glm::normalize(waypoint(map, at, threat) - at);
    REQUIRE(map.open(cell_at(at)));
  }
  CHECK(walked < Walks(map, map.threats[0]).from(leader) + 0.1);
}

TEST_CASE("a map reads the same however an editor saved it") {
  for (const std::string& text :
       {with("\n", "\r\n"), with("\n", "  \n\n"), with("\n(.)", "\n\t$1"), "\xEF\xBB\xBF" + small_map,
        lower_case(small_map), with("o", "O"), "// A note\n" + small_map, with("\n$", "")}) {
    CAPTURE(text);
    CHECK(text_of(parse_map(text)) == small_map);
  }
}

TEST_CASE("a map that cannot be played is refused, with the place and the cause") {
  const auto refused = [](const std::string& text, const std::string& words) {
    CHECK_THROWS_WITH(parse_map(text), ContainsSubstring(words));
  };
  refused("", "it has no rows");
  refused("My map\n" + small_map, "line 1: a map is UTF-8 text that begins 'squad map 1'");
  refused(with("map 1", "map 2"), "reads only 'squad map 1'");
  refused(with("oT", "0T"), "line 4, column 6: a cell is");
  refused(with("oT", "oT."), "line 4: it has 8 cells, and line 2 has 7");
  refused(with("L", "S"), "it has 0 of L, the leader, and takes just 1");
  refused(with("T", "X"), "it has 2 of X");
  refused(with("\n\\.{7}", "\n...o..."), "the leader cannot walk there");
  refused("squad map 1\nL" + std::string(300, '.') + "X", "at most 256 by 256");
}

TEST_CASE("generated maps differ, and each saves as a map that can be played") {
  std::set<std::string> texts;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const std::string text = text_of(generate_map(seed));
    CHECK(text_of(parse_map(text)) == text);
    texts.insert(text);
  }
  CHECK(texts.size() == 50);
}
