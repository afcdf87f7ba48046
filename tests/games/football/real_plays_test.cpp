#include <algorithm>
#include <regex>

#include <catch2/catch_test_macros.hpp>

#include "datasets/tracking_files.hpp"
#include "engine/play/file.hpp"
#include "engine/play/spread.hpp"
#include "engine/play/stage.hpp"
#include "games/football/tracked.hpp"
#include "tests/support/files.hpp"

namespace understudy::football {
namespace {

TEST_CASE("real plays, saved and reopened, reproduce their tracking and end as the league's record says") {
  const test::Scratch folder;
  const std::regex gain("for (\\d+) yards");
  std::size_t described = 0;
  std::size_t agreed = 0;
  double farthest = 0;
  for (const Tracking& real : read_tracking({test::shared_data("nfl/highlights/check")}).plays) {
    save_play(play_of(real), folder / "real.play.json");
    const Play play = load_play(folder / "real.play.json");
    World world = stage(play);
    const Tracking replayed = track(world, play.seconds);
    REQUIRE(replayed.frames == real.frames);
    for (std::size_t frame = 0; frame < real.frames; ++frame) {
      farthest = std::max(farthest, glm::distance(replayed.ball.at(frame), real.ball.at(frame)));
      for (PlayerId id = 0; id < real.players.size(); ++id) {
        farthest =
            std::max(farthest, glm::distance(replayed.players[id].at(frame), real.players[id].at(frame)));
      }
    }

    CHECK(play.referee != real.is_special());
    const Outcome outcome = play_out(game_named("football"), world, play.seconds);
    const std::string& words = real.labels.at("playDescription");
    std::smatch yards;
    if (!play.referee || words.find("INTERCEPTED") != std::string::npos ||
        !std::regex_search(words, yards, gain))
      continue;
    ++described;
    agreed += std::abs(outcome.gained - std::stod(yards[1])) < 3 ? 1 : 0;
  }
  CHECK(farthest / metres_per_yard < 0.001);
  CHECK(described > 80);
  CHECK(agreed > described * 9 / 10);
}

TEST_CASE(
    "tracked players face as the tracking says, in either direction of play, and through a saved play") {
  double sprinting = 0;
  double facing_their_way = 0;
  double dropping = 0;
  double facing_downfield = 0;
  std::vector<Tracking> plays = read_tracking({test::shared_data("nfl/highlights/check")}).plays;
  plays.resize(30);
  for (const Tracking& real : plays) {
    const Tracking replayed = track(stage(parse_play(text_of(play_of(real)))), real.seconds());
    for (const TrackedPlayer& player : replayed.players) {
      for (std::size_t frame = real.start() + 1; frame < std::min(real.start() + 40, real.frames); ++frame) {
        const Vec2 velocity = (player.at(frame) - player.at(frame - 1)) * 10.0;
        const bool sprints = glm::length(velocity) > 7;
        const bool pedals = player.role == "DB" && frame < real.start() + 10 && velocity.x > 1;
        sprinting += sprints ? 1 : 0;
        facing_their_way += sprints && glm::dot(player.facing[frame], velocity) > 0 ? 1 : 0;
        dropping += pedals ? 1 : 0;
        facing_downfield += pedals && player.facing[frame].x > 0.5 ? 1 : 0;
      }
    }
  }
  CHECK(facing_their_way > 0.9 * sprinting);
  CHECK(facing_downfield < 0.2 * dropping);
}

}  // namespace
}  // namespace understudy::football
