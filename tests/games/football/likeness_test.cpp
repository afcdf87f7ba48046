#include "games/football/likeness.hpp"

#include <algorithm>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "engine/play/file.hpp"
#include "engine/play/spread.hpp"
#include "games/football/defences.hpp"
#include "games/football/lines.hpp"
#include "games/football/tracked.hpp"
#include "tests/engine/drill.hpp"
#include "tests/playbook/support.hpp"

namespace understudy::football {
namespace {

using test::shipped;

/// As it might come from a stadium: run a little differently, elsewhere on the field, in another order.
Tracking as_tracked(Play play, double seconds = 4) {
  play.ball.at += Vec2(20, 2);
  Tracking tracked = track(varied(stage(play), 1, 0), seconds);
  std::ranges::reverse(tracked.players);
  return tracked;
}

TEST_CASE("a drawn play is most like its own tracking, even mirrored") {
  const std::vector<std::string> names{"mesh",  "slant-flat", "four-verticals",
                                       "smash", "flood",      "inside-zone"};
  std::vector<Tracking> tracked;
  tracked.reserve(names.size());
  for (const std::string& name : names) tracked.push_back(as_tracked(shipped(name)));
  for (TrackedPlayer& player : tracked[4].players) {
    for (Vec3& at : player.trail.path()) at.y = lines::far_sideline - at.y;
  }
  for (Vec3& at : tracked[4].ball.path()) at.y = lines::far_sideline - at.y;

  for (std::size_t index = 0; index < names.size(); ++index) {
    CAPTURE(names[index]);
    const std::vector<Likeness> ranking = plays_like(shipped(names[index]), tracked);
    REQUIRE(ranking.size() == names.size());
    CHECK(ranking[0].play == index);
    CHECK(ranking[0].mirrored == (index == 4));
    CHECK(ranking[0].formation < 0.3);
    CHECK(ranking[0].difference() < ranking[1].difference() / 2);
  }
}

TEST_CASE("a defence is most like its own coverage") {
  std::vector<Tracking> tracked;
  const std::vector<std::string> names{"cover-1", "cover-2", "cover-3", "cover-4"};
  tracked.reserve(names.size());
  for (const std::string& name : names)
    tracked.push_back(as_tracked(against_call(shipped("curl-flat"), name)));
  for (std::size_t index = 0; index < names.size(); ++index) {
    CHECK(plays_like(shipped(names[index]), tracked, 1).front().play == index);
  }
}

TEST_CASE("likeness leaves out short plays, and refuses a side with nobody to compare") {
  CHECK(plays_like(shipped("mesh"), std::vector{as_tracked(shipped("mesh"), 2)}).empty());
  CHECK_THROWS_WITH(plays_like(shipped("formations/trips"), {}, 1),
                    Catch::Matchers::ContainsSubstring("its defence has nobody"));
}

}  // namespace
}  // namespace understudy::football
