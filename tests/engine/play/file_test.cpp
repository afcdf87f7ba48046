#include "engine/play/file.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "games/football/generate.hpp"
#include "games/football/tracked.hpp"
#include "tests/engine/drill.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view small_play = R"({"version": 1, "ball": {"at": [30, 20]},
"players": [
  {"name": "X", "team": "offence", "role": "WR", "at": [-1, 9], "rules": [{"rule": "route", "path": [[9, 0]]}]},
  {"name": "CB", "team": "Defense", "at": [5, 9], "weight": 180, "rules": [
    {"rule": "wait", "until": "snap"},
    [{"rule": "cover", "target": "X", "distance": 2}, {"rule": "leverage", "target": "X", "side": "inside"}]]}]})";

std::string edited(std::string_view from, std::string_view to) {
  std::string text(small_play);
  return text.replace(text.find(from), from.size(), to);
}

TEST_CASE("a play is in yards and pounds, and its world in metres and kilograms") {
  const Scratch folder;
  const World world = stage(load_play(folder.write("a.play.json", small_play)));
  CHECK(world.players[1].position.x == about(35 * 0.9144, 1e-9));
  CHECK(world.players[1].mass == about(81.65));
  CHECK(world.time_of("snap") == 0);
}

TEST_CASE("a play loads as it was saved") {
  const Scratch folder;
  Random random(GENERATE(1, 2, 3));
  Play play = football::generate_play(random, "man");
  play.notes = "Zoë's \"<best>\"\nplay";
  play.collisions = false;
  play.players[0].steps = {
      {{"learned", {{"policy", "a.policy"}, {"fallback", std::vector{route({{1, 2}})}}}}}};
  save_play(play, folder / "a.play.json");
  CHECK(load_play(folder / "a.play.json") == play);
}

TEST_CASE("a byte order mark, CRLF and comments change nothing") {
  const Scratch folder;
  const Play clean = load_play(folder.write("a.play.json", small_play));
  CHECK(load_play(folder.write("b.play.json", "\xEF\xBB\xBF" + edited("\n", " // Third down\r\n\r\n"))) ==
        clean);
}

TEST_CASE("a mistake in a play is refused with its place and the fix") {
  const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
      {R"("version": 1)", R"("version": 6, "novelty": 1)", "update Understudy"},
      {R"("version": 1,)", "", "'version' is missing"},
      {R"("version": 1)", R"("version": 1, "game": "chess")", "no game 'chess'"},
      {R"("version": 1)", R"("version": 1, "seconds": 1e9)", "must be from 0 to 600"},
      {R"("version": 1)", R"("version": 1, "seconds": 1e999)", "overflow"},
      {"[30, 20]", R"([30, 20], "carriers": ["Q"])", "ball: no player is called 'Q'"},
      {"[30, 20]", std::string(5000, '['), "nest too deeply"},
      {"[-1, 9],", "[-1, 9]", "line 3"},
      {"[-1, 9]", "[-1]", "player 'X': 'at' has [-1] where a point [x, y] belongs"},
      {R"("WR")", R"("wideout")", "player 'X': 'role' cannot be 'wideout'"},
      {R"("name": "CB")", R"("name": "X")", "two players have this name"},
      {R"("name": "CB", )", "", "'name' is missing"},
      {"Defense", "home", "player 'CB': 'team' cannot be 'home'; choose offence or defence"},
      {"weight", "wieght", "player 'CB': unknown key 'wieght'"},
      {"180", "-5", "player 'CB': 'weight' is -5"},
      {"180", R"(180, "weight": 190)", R"("weight" comes twice)"},
      {R"("route")", R"("dash")", "player 'X': step 1: there is no rule 'dash'; choose avoid, block"},
      {"[[9, 0]]", "[]", "route: 'path' needs at least one"},
      {"[[9, 0]]", "[9, 0]", "route: 'path' has 9 where a point"},
      {"snap", "hike", "player 'CB': step 1: wait: 'until' cannot be 'hike'; choose catch, handoff"},
      {R"("target": "X", )", "", "player 'CB': step 2: cover: 'target' is missing"},
      {R"("target": "X")", R"("target": "Y")", "cover: no player is called 'Y'; choose X or CB"},
      {R"("distance": 2)", R"("distance": "2")", "cover: 'distance' must be a number"},
      {"distance", "cushion", "cover: unknown key 'cushion'; choose target, distance, speed, closing or lag"},
      {"inside", "left", "leverage: 'side' cannot be 'left'; choose inside or outside"},
  }));
  const Scratch folder;
  CHECK_THROWS_WITH(stage(load_play(folder.write("a.play.json", edited(from, to)))),
                    ContainsSubstring(message));
}

TEST_CASE("a truncated, empty or foreign file is refused by name") {
  const Scratch folder;
  for (std::size_t size = 0; size < small_play.size(); size += 17) {
    CHECK_THROWS_WITH(load_play(folder.write("cut.play.json", small_play.substr(0, size))),
                      ContainsSubstring("cut.play.json: "));
  }
  for (const char* text : {"[1, 2]", "\x89HDF\r\n", "time,player\n"}) {
    CHECK_THROWS_WITH(load_play(folder.write("other.json", text)), ContainsSubstring("other.json: "));
  }
}

TEST_CASE("saving a faulty play leaves the old file") {
  const Scratch folder;
  const auto file = folder.write("a.play.json", small_play);
  CHECK_THROWS(save_play(Play{}, file));
  CHECK(contents(file) == small_play);
}

TEST_CASE("a tracked play, imported, saved and run, reproduces its tracking") {
  const Scratch folder;
  const Tracking tracked = football::track(game_named("football").reset(4), 3);
  save_play(football::play_of(tracked), folder / "a.play.json");
  const Play play = load_play(folder / "a.play.json");
  const Tracking again = football::track(stage(play), play.seconds);
  REQUIRE(again.frames == 31);
  CHECK(again.frame_of("snap") == 5);
  double worst = 0;
  for (std::size_t frame = 0; frame < again.frames; ++frame) {
    worst = std::max(worst, glm::distance(again.ball.at(frame), tracked.ball.at(frame)));
    for (PlayerId id = 0; id < 22; ++id) {
      worst = std::max(worst, glm::distance(again.players[id].at(frame), tracked.players[id].at(frame)));
    }
  }
  CHECK(worst < 0.001);
}

}  // namespace
}  // namespace understudy::test
