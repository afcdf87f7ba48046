#include "games/football/tracked.hpp"

#include "datasets/tracking_files.hpp"
#include "engine/play/stage.hpp"
#include "playbook/editing/instruct.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/scouting.hpp"
#include "tests/playbook/support.hpp"

namespace understudy::test {

TEST_CASE("a real play opens at its snap, and reproduces its tracking") {
  const Tracking real =
      read_tracking({shared_data("nfl/highlights/check/2018_KC_2019012001_3661.tsv.gz")}).plays.at(0);
  const Rehearsal opened(editable(real));
  CHECK_THAT(opened.play().name, ContainsSubstring("KC") && ContainsSubstring("play 3661"));
  REQUIRE(opened.last_tick() > 150);
  double farthest = 0;
  for (std::size_t tick = 0; tick <= opened.last_tick(); tick += 5) {
    for (PlayerId id = 0; id < real.players.size(); ++id) {
      const Vec2 tracked = real.players[id].at(*real.frame_of("snap") + tick / 5);
      farthest = std::max(farthest, glm::distance(opened.pose(id, tick).position, tracked));
    }
  }
  CHECK(farthest < 0.01 * metres_per_yard);

  const Rehearsal modified(with_rule(opened, {.player = 3, .tick = 63}, wait(1)));
  CHECK(furthest_apart(opened, modified, 63) < 0.002);

  const Rehearsal freed(with_free_ball(opened.play()));
  CHECK(freed.play().players.at(freed.ball(10).holder.value()).role == "QB");
}

TEST_CASE("tracked plays are found by likeness, and counted by situation") {
  std::vector<Tracking> plays;
  for (const char* name : {"four-verticals", "mesh", "smash"}) {
    Play play = shipped(name);
    play.referee = false;
    plays.push_back(football::track(stage(play), 4));
    plays.back().id = name;
    plays.back().labels["distance"] = std::to_string(3 * plays.size());
  }
  const Library alike = library_like(shipped("mesh"), 0, plays, 2);
  REQUIRE(alike.entries.size() == 2);
  CHECK(alike.entries[0].play.name == "play mesh");

  const Opponent opponent{{"DB", "LB"}, {{"distance", "<=6"}, {"team", "=defence"}}};
  CHECK(opponent.plays_among(plays) == 2);
  CHECK(opponent.name() == "DB LB distance up to 6 team defence");
  CHECK(Opponent{{"WR"}, opponent.where}.plays_among(plays) == 0);
}

}  // namespace understudy::test
