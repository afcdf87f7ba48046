#include <array>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "engine/play/check.hpp"
#include "tests/engine/drill.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

WrittenRule usual(const std::string& type) {
  if (type == "route") return route({{5, 0}});
  if (type == "wait") return {type, {{"seconds", 1.0}}};
  if (type == "track") return {type, {{"positions", Path{{0, 0}}}}};
  if (type == "learned") return {type, {{"policy", "a.policy"}, {"seconds", 1.0}}};
  if (type == "block") return against(type, "X", {{"seconds", 1.0}});
  return against(type, "X");
}

/// Empty if the steps are legal.
std::string complaint(std::vector<WrittenStep> steps) {
  try {
    check_play(
        {.players = {runner("Sam", 1, {}, std::move(steps)), runner("Will", 1, {}), runner("X", 0, {})}});
    return "";
  } catch (const std::runtime_error& refusal) {
    return refusal.what();
  }
}

constexpr std::array types{"route", "pursue", "block",    "cover", "avoid",
                           "wait",  "shadow", "leverage", "track", "learned"};

TEST_CASE("rules run in parallel as the playbook's table says") {
  constexpr std::array table{"NNNNYNNNNN", "NNNNYNNYNN", "NNNNYNNYNN", "NNNNYNNYNN", "YYYYYNYNNY",
                             "NNNNNNNNNN", "NNNNYNNYNN", "NYYYNNYNNY", "NNNNNNNNNN", "NNNNYNNYNN"};
  for (std::size_t row = 0; row < types.size(); ++row) {
    for (std::size_t column = 0; column < types.size(); ++column) {
      CAPTURE(types[row], types[column]);
      CHECK(complaint({{usual(types[row]), usual(types[column])}}).empty() == (table[row][column] == 'Y'));
    }
  }
}

TEST_CASE("only rules that end can be followed") {
  for (const std::string type : types) {
    CAPTURE(type);
    const bool ends =
        type == "route" || type == "block" || type == "wait" || type == "track" || type == "learned";
    CHECK(complaint({{usual(type)}, {usual("cover")}}).empty() == ends);
    CHECK(complaint({{usual("wait")}, {usual(type)}}).empty() == (type != "leverage"));
  }
  CHECK(complaint({{usual("avoid"), usual("route")}, {usual("cover")}}).empty());
}

TEST_CASE("an illegal combination is refused in a coach's words") {
  CHECK(complaint({{usual("wait")}, {usual("route"), usual("cover")}}) ==
        "player 'Sam': step 2: he cannot do route and cover at the same time; route goes only with avoid or "
        "throw");
  CHECK_THAT(complaint({{usual("leverage")}}), ContainsSubstring("on its own; pair it with block, cover"));
  CHECK_THAT(complaint({{usual("cover")}, {usual("route")}}), ContainsSubstring("nothing can follow it"));
  CHECK_THAT(complaint({{against("block", "X")}, {usual("route")}}),
             ContainsSubstring("give it 'seconds' or 'until'"));
  CHECK_THAT(complaint({{}}), ContainsSubstring("has no rule"));
}

TEST_CASE("only avoid may be aimed at a team-mate") {
  for (const char* type : {"block", "pursue", "cover", "shadow", "leverage"}) {
    CHECK_THAT(complaint({{against(type, "Will")}}), ContainsSubstring("Will is his team-mate"));
  }
  CHECK(complaint({{against("avoid", "Will")}}).empty());
  CHECK_THAT(complaint({{against("avoid", "Sam")}}), ContainsSubstring("his own target"));
}

TEST_CASE("a fallback is a hand-authored rule that can run alone") {
  const auto falling_back_on = [](const WrittenRule& fallback) {
    WrittenRule learned = usual("learned");
    learned.settings["fallback"] = std::vector{fallback};
    return complaint({{learned}});
  };
  CHECK(falling_back_on(usual("cover")).empty());
  CHECK_THAT(falling_back_on(usual("learned")), ContainsSubstring("hand-authored"));
  CHECK_THAT(falling_back_on(usual("leverage")), ContainsSubstring("can run alone"));
  CHECK_THAT(falling_back_on(against("cover", "Z")),
             ContainsSubstring("learned: fallback: cover: no player is called 'Z'"));
}

}  // namespace
}  // namespace understudy::test
