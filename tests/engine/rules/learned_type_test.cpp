#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/refusal.hpp"
#include "games/football/generate.hpp"
#include "learner/policy.hpp"
#include "tests/engine/drill.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

World staged(const Scratch& folder, decltype(WrittenRule::settings) settings) {
  return stage(
      {.players = {runner("A", 1, {}, {{{"learned", std::move(settings)}}}), runner("B", 0, {0, 5})}}, 1,
      folder.path());
}

TEST_CASE("a policy file plays a defender's part in a play, and a copy of that world plays on the same") {
  const Scratch folder;
  const Game& game = game_named("football");
  MemorySink sink(game.schema());
  game.record({"man", 1.5, 1}, sink, {});
  must(must(Policy::learn(sink.recording, {}, {.threads = 1})).save(folder / "man.policy"));

  Random random(77);
  double missed = 0;
  double ran = 0;
  for (int number = 0; number < 4; ++number) {
    Play play = football::generate_play(random, "man");
    World scripted = stage(play);
    const PlayerId corner = find_named(play.players, "RCB") - play.players.data();
    play.players[corner].steps = {{{"wait", {{"until", "snap"}}}}, {{"learned", {{"policy", "man.policy"}}}}};
    World learned = stage(play, 1, folder.path());
    run_for(game, scripted, 3);
    run_for(game, learned, 1);
    World copy = learned;
    run_for(game, learned, 2);
    run_for(game, copy, 2);
    CHECK(copy.players[corner].position == learned.players[corner].position);
    missed += glm::distance(learned.players[corner].position, scripted.players[corner].position);
    ran += glm::distance(scripted.players[corner].lineup, scripted.players[corner].position);
  }
  CHECK(missed < 0.6 * ran);
}

TEST_CASE("a policy that knows nothing leaves the part to its fallback") {
  const Scratch folder;
  must(Policy(game_named("football").schema()).save(folder / "blank.policy"));
  Drill drill({runner("A", 1, {})});
  drill.world =
      staged(folder, {{"policy", "blank.policy"}, {"fallback", std::vector{against("cover", "B")}}});
  CHECK(drill.until(4).rule() == "cover");
  CHECK(drill.gap() == about(1.5));
  CHECK_THROWS_WITH(staged(folder, {{"policy", "blank.policy"}, {"min_quality", 0.3}}),
                    ContainsSubstring("add a 'fallback'"));
}

TEST_CASE("a learned defender goes for the runner by instinct, unless his pursuit is learned too") {
  const Scratch folder;
  must(Policy(game_named("football").schema()).save(folder / "blank.policy"));
  for (const std::string pursuit : {"instinct", "learned"}) {
    const WrittenRule idle{"learned", {{"policy", "blank.policy"}, {"pursuit", pursuit}}};
    World world =
        stage({.ball = {.at = {50, 26}, .carriers = {"B"}},
               .players = {runner("A", 1, {15, 5}, {{idle}}), runner("B", 0, {-1, 0}, {{route({{50, 0}})}})}},
              1, folder.path());
    run_for(game_named("football"), world, 2);
    CHECK((world.players[0].position == world.players[0].lineup) == (pursuit == "learned"));
  }
}

TEST_CASE("a missing, broken or foreign policy is refused with the player's name") {
  const Scratch folder;
  const Schema other =
      must(Schema::make({.sensors = {Sensor::number("tilt")}, .actuators = {Actuator::button("push")}}));
  must(Policy(other).save(folder / "pole.policy"));
  folder.write("broken.policy", "text");
  for (const std::string file : {"missing.policy", "broken.policy", "pole.policy"}) {
    CHECK_THROWS_WITH(staged(folder, {{"policy", file}}),
                      ContainsSubstring("player 'A': step 1: learned") && ContainsSubstring(file));
  }
  CHECK_THROWS_WITH(staged(folder, {{"policy", "pole.policy"}}),
                    ContainsSubstring("not learned from football"));
}

}  // namespace
}  // namespace understudy::test
