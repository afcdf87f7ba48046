#include <set>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "recorder/journal.hpp"
#include "tests/support/teaching.hpp"
#include "tests/viewer/screen.hpp"

using namespace understudy;
using namespace understudy::test;

TEST_CASE("the viewer waits for a game, follows it as it plays, and says when it stops") {
  Screen screen;
  screen.start("game.journal");
  screen.await_title("game.journal (waiting for the game)");
  {
    const auto journal = ok(Journal::open(screen.folder / "game.journal", everything()));
    const Episode lesson = scripted(everything(), 1, 30, do_everything).episodes[0];
    for (const DrivenBy driver : {DrivenBy::teacher, DrivenBy::policy}) {
      screen.await("the driver to show", [&] {
        Episode episode = lesson;
        episode.id.clear();
        for (Sample& sample : episode.samples) sample.driver = driver;
        ok(journal->add_episode(episode));
        ok(journal->sync());
        return screen.title().find(driver == DrivenBy::teacher ? "live, the teacher"
                                                               : "live, the understudy") != std::string::npos;
      });
    }
    ok(journal->add_episode(scripted(everything(), 1, 200, do_everything, 2).episodes[0]));
  }
  screen.await_title("the game has stopped");
  screen.press("space");
  screen.await_title("paused");
  screen.press("ctrl+q");
  CHECK(screen.wait_for_exit() == 0);

  REQUIRE(screen.run("understudy learn game.journal -o game.policy").status == 0);
  std::set<std::string> pictures;
  for (const std::string options : {"", "--tab graph", "--tab quality --policy game.policy"}) {
    REQUIRE(screen.run("understudy view game.journal --screenshot view.png " + options).status == 0);
    CHECK(pictures.insert(contents(screen.folder / "view.png")).second);
  }
  CHECK_THAT(screen.run("understudy view other.journal --screenshot view.png").err,
             Catch::Matchers::ContainsSubstring("other.journal: there is no such file"));
}
