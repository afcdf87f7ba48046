#include <set>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/viewer/screen.hpp"

using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("every kind of file opens on a view of its own, also from an outside game") {
  const Screen screen;
  std::string table = "episode,heat,fan\n";
  for (int row = 0; row < 300; ++row)
    table += std::to_string(row / 30) + "," + std::to_string(row % 30) + (row % 30 > 20 ? ",on\n" : ",off\n");
  screen.folder.write("room.csv", table);
  REQUIRE(screen
              .run("understudy import room.csv --actions fan -o room.h5 && understudy learn room.h5 -o "
                   "room.policy &&"
                   "understudy record --game soccer --teacher buckland --minutes 0.3 -o soccer.h5 &&"
                   "understudy learn soccer.h5 -o soccer.policy &&"
                   "understudy match buckland chasers --game soccer --matches 1 --save clip.play.json")
              .status == 0);
  std::set<std::string> pictures;
  for (const std::string arguments : {"", "room.h5", "room.policy", "room.policy --tab quality", "soccer.h5",
                                      "soccer.policy", "soccer.policy --tab graph", "clip.play.json"}) {
    const ShellResult outcome = screen.run("understudy view --screenshot view.png " + arguments);
    CAPTURE(arguments, outcome.err);
    REQUIRE(outcome.status == 0);
    const std::string picture = contents(screen.folder / "view.png");
    CHECK(picture.size() > 10'000);
    CHECK(pictures.insert(picture).second);
  }
}

TEST_CASE("a screenshot of a bad file is refused with the cause") {
  const Screen screen;
  screen.folder.write("notes.txt", "hello");
  const ShellResult outcome = screen.run("understudy view notes.txt --screenshot view.png");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, ContainsSubstring("notes.txt"));
  CHECK_FALSE(std::filesystem::exists(screen.folder / "view.png"));
}

TEST_CASE("with no display the viewer points to render") {
  const ShellResult outcome = shell(Scratch(), "understudy view");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, ContainsSubstring("no display") && ContainsSubstring("understudy render"));
}
