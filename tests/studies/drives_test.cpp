#include "studies/drives.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/refusal.hpp"
#include "engine/play/stage.hpp"
#include "learner/policy.hpp"
#include "sdk/performer.hpp"
#include "tests/support/files.hpp"

namespace understudy {
namespace {

const DriveRules& rules() {
  return *game_named("football").info.drives;
}

using Catch::Matchers::ContainsSubstring;

std::string shipped(const std::string& name) {
  return test::project_file("examples/plays/" + name + ".play.json").string();
}

Drives played(const std::string& offence, const std::string& defence, const MatchOptions& options) {
  return play_drives(rules(), rules().unit_named(offence, 0), rules().unit_named(defence, 1), options);
}

/// A back who steps out of bounds after this many yards, on every down.
Unit gaining(double yards) {
  const WrittenRule sidestep{"route", {{"path", std::vector{Vec2(0, -10)}}}};
  return {.play = Play{.ball = {.at = {35, 1}, .carriers = {"RB"}},
                       .players = {{.name = "RB", .role = "RB", .at = {yards, 0}, .steps = {{sidestep}}}}}};
}

TEST_CASE("a drive has four downs to gain ten yards, and ends on a touchdown or a safety") {
  const Unit far_off{.play = Play{.players = {{.name = "FS", .team = 1, .at = {0, 40}}}}};
  const auto drive = [&](double yards) {
    return play_drives(rules(), gaining(yards), far_off, {.matches = 1});
  };
  CHECK(drive(2.4).plays.outcomes.size() == 4);
  CHECK(drive(2.4).goals == std::array{0, 1});
  CHECK(drive(2.6).plays.outcomes.size() == 29);
  CHECK(drive(2.6).goals == std::array{1, 0});
  CHECK(drive(-13).plays.outcomes.size() == 2);
}

TEST_CASE("a play's tracks move down the field with the ball") {
  Unit offence = gaining(0);
  offence.play->players[0].steps = {{{"track", {{"positions", std::vector{Vec2(35, 1), Vec2(40, -0.1)}}}}}};
  const Unit defence{.play = Play{.players = {{.name = "FS", .team = 1, .at = {0, 40}}}}};
  const std::vector<Outcome> downs = play_drives(rules(), offence, defence, {.matches = 1}).plays.outcomes;
  CHECK(std::abs(downs.at(3).gained - 5) < 0.1);
  CHECK(downs.back().scored);
}

TEST_CASE("drives depend on the seed and not on the threads") {
  const Drives one = played("balanced", "man", {.matches = 6, .threads = 1});
  CHECK(one.plays.outcomes == played("balanced", "man", {.matches = 6, .threads = 2}).plays.outcomes);
  CHECK(one.plays.outcomes != played("balanced", "man", {.matches = 6, .seed = 2}).plays.outcomes);
  CHECK(one.goals[0] + one.goals[1] == 6);
}

TEST_CASE("scripted sides give the figures of a football game") {
  for (const std::string defence : {"man", "zone"}) {
    CAPTURE(defence);
    const Spread passes = played("passing", defence, {.matches = 30}).plays;
    const auto share = [&](const char* result) {
      return static_cast<double>(passes.count(result)) / static_cast<double>(passes.outcomes.size());
    };
    CHECK((share("completion") > 0.45 && share("completion") < 0.8));
    CHECK(share("sack") < 0.15);
    CHECK(share("interception") < 0.07);
    CHECK(share("unfinished") == 0);
    CHECK((passes.mean_gain() > 4 && passes.mean_gain() < 11));
    const Spread runs = played("running", defence, {.matches = 30}).plays;
    CHECK(runs.count("run") == runs.outcomes.size());
    CHECK((runs.mean_gain() > 2 && runs.mean_gain() < 7));
  }
}

TEST_CASE("a policy plays the side that it was taught, and is refused for the other") {
  const test::Scratch folder;
  const Game& game = game_named("football");
  MemorySink sink(game.schema());
  game.record({"zone", 2, 1}, sink, {});
  const std::string file = (folder / "zone.policy").string();
  must(must(Policy::learn(sink.recording)).save(file));
  CHECK_THROWS_WITH(rules().unit_named(file, 0), ContainsSubstring("cannot play offence"));

  Unit defence = rules().unit_named(file, 1);
  CHECK(defence.roles == std::set<std::string>{"DB", "LB"});
  const Unit offence = rules().unit_named("passing", 0);
  const double learned = play_drives(rules(), offence, defence, {.matches = 15}).plays.mean_gain();
  defence.driver = std::make_unique<Performer>(Policy(game.schema()));
  CHECK(learned < 0.75 * play_drives(rules(), offence, defence, {.matches = 15}).plays.mean_gain());
}

TEST_CASE("any play's offence meets any other's defence, and the clip ends as the down did") {
  const Unit offence = rules().unit_named(shipped("stick"), 0);
  const Unit defence = rules().unit_named(shipped("cover-1"), 1);
  const Outcome first = play_drives(rules(), offence, defence, {.matches = 1}).plays.outcomes.front();
  World replay = stage(rules().first_down(offence, defence, Random(match_seed(1, 0))));
  const Outcome again = play_out(game_named("football"), replay, 5);
  CHECK(again.result == first.result);
  CHECK(std::abs(again.gained - first.gained) < 0.5);

  CHECK_THROWS_WITH(rules().unit_named(shipped("formations/trips"), 1),
                    ContainsSubstring("trips.play.json: it has no defence"));
  CHECK_THROWS_WITH(rules().unit_named("man", 0), ContainsSubstring("balanced, passing or running"));
}

}  // namespace
}  // namespace understudy
