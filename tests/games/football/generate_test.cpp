#include "games/football/generate.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "engine/play/file.hpp"
#include "games/football/samples.hpp"
#include "games/football/tracked.hpp"
#include "tests/engine/drill.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

TEST_CASE("generated plays are eleven a side, varied, and on the field") {
  Random random(2);
  std::set<std::string> calls;
  for (int number = 0; number < 40; ++number) {
    const Play play = football::generate_play(random, football::teachers()[number % 2]);
    calls.insert(play.name);
    REQUIRE(play.players.size() == 22);
    REQUIRE(std::ranges::count(play.players, 0, &Assignment::team) == 11);
    const Tracking tracked = football::track(stage(play), play.seconds);
    CHECK(tracked.frame_of("handoff").has_value() == play.name.starts_with("Run"));
    for (const TrackedPlayer& player : tracked.players) {
      CAPTURE(number, player.name);
      CHECK(player.at(5) == player.at(0));
      CHECK(std::ranges::all_of(player.trail.path() | std::views::take(football::whistle_frame(tracked)),
                                [](Vec2 at) { return at.x > 0 && at.x < 110 && at.y > -2 && at.y < 51; }));
    }
  }
  CHECK(calls.size() == 4);
  CHECK_THROWS(football::generate_play(random, "blitz"));
}

TEST_CASE("the ball lies on its spot until the snap, then goes with the quarterback and the back") {
  Play play = load_play(project_file("examples/plays/outside-run.play.json"));
  play.cues = {{"snap", 0.2}};
  Drill drill({runner("A", 0, {})});
  drill.world = stage(play);
  const auto holder = [&] { return drill.world.players[drill.world.ball.holder.value()]; };
  CHECK(Vec2(drill.until(0.18).world.ball.position) == play.ball.at * metres_per_yard);
  drill.until(0.3);
  CHECK(holder().name == "QB");
  drill.until(2);
  CHECK(holder().name == "RB");
  CHECK(Vec2(drill.world.ball.position) == holder().position);
}

}  // namespace
}  // namespace understudy::test
