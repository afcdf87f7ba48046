#include <algorithm>
#include <regex>

#include <catch2/catch_test_macros.hpp>

#include "datasets/tracking_files.hpp"
#include "sim/football/tracked.hpp"
#include "sim/play/file.hpp"
#include "sim/play/spread.hpp"
#include "sim/play/stage.hpp"
#include "tests/support/files.hpp"

namespace understudy::football {
namespace {

TEST_CASE("real plays, saved and reopened, reproduce their tracking and end as the league's record says") {
  const test::Scratch folder;
  const std::regex gain("for (\\d+) yards");
  std::size_t described = 0;
  std::size_t agreed = 0;
  double farthest = 0;
  for (const TrackedPlay& real : read_tracking({test::shared_data("nfl/highlights/check")}).plays) {
    save_play(play_of(real), folder / "real.play.json");
    const Play play = load_play(folder / "real.play.json");
    World world = stage(play);
    const TrackedPlay replayed = track(world, play.seconds);
    REQUIRE(replayed.frames() == real.frames());
    for (std::size_t frame = 0; frame < real.frames(); ++frame) {
      farthest = std::max(farthest, glm::distance(replayed.ball[frame], real.ball[frame]));
      for (PlayerId id = 0; id < real.players.size(); ++id) {
        farthest =
            std::max(farthest, glm::distance(replayed.players[id].path[frame], real.players[id].path[frame]));
      }
    }

    CHECK(play.referee != is_special(real));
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

}  // namespace
}  // namespace understudy::football
