#include <algorithm>

#include <catch2/catch_test_macros.hpp>

#include "common/refusal.hpp"
#include "playbook/teaching/backup.hpp"
#include "tests/viewer/screen.hpp"

using namespace understudy;

TEST_CASE("the keyboard leads a team, calls its plays, records takes and saves what they taught") {
  test::Screen screen;
  screen.start(test::project_file("examples/team-plays/react-to-fire.play.json").string());
  screen.await_title("React to fire (react-to-fire, driving 1, paused)");
  screen.press("F2");
  screen.await_title("(column, driving 1, paused)");
  screen.press("h");
  screen.await_title("(column, watching)");

  const auto episodes = [&] {
    std::size_t count = 0;
    std::error_code none_yet;
    for (const auto& folder :
         std::filesystem::directory_iterator(screen.folder / "state/understudy/unsaved teaching", none_yet)) {
      try {
        count += std::ranges::count_if(Backup::read(folder).taught,
                                       [](const auto& episode) { return episode->samples.size() > 10; });
      } catch (const Refusal&) {
        return count;  // It is still being made.
      }
    }
    return count;
  };
  for (std::size_t takes = 0; const std::string member : {"1", "3"}) {
    screen.press(member);
    screen.press("t");
    screen.await_title("recording " + member + ", paused");
    screen.send("keydown Right");
    ++takes;
    screen.await("the take", [&] { return episodes() == takes; });
    screen.send("keyup Right");
    screen.press("t");
    screen.await_title("driving " + member + ", paused");
  }
  screen.press("ctrl+s");
  screen.choose_file("roles");
  screen.await_title("React to fire (react-to-fire, driving 3, paused)");
  const Recording taught = must(Policy::load(screen.folder / "roles.policy")).teaching();
  REQUIRE(taught.episodes.size() == 2);
  CHECK(taught.episodes[1].labels.at("player") == "3");
}
