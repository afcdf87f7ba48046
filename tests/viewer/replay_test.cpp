#include <catch2/catch_test_macros.hpp>

#include "tests/viewer/screen.hpp"

using namespace understudy;

TEST_CASE("a real match is seen from each camera, and a player is handed to a policy") {
  test::Screen screen;
  const std::string match = test::shared_data("soccer/metrica-epts").string();
  REQUIRE(screen.run("understudy learn " + match + " --where number=4 -o back.policy").status == 0);
  screen.start(match + " --time 20 --player 'home 4'");
  screen.await_title("broadcast, paused at 0:20.0");
  for (const auto& [key, title] : {std::pair{"2", "overhead"}, {"3", "free"}, {"4", "Player 4"}}) {
    screen.press(key);
    screen.await_title(title);
  }
  screen.press("p");
  screen.choose_file("back.policy");
  screen.press("h");
  screen.await_title("paused at 0:25.0, what if");
}
