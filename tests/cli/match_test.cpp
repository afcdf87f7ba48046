#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "learner/policy.hpp"
#include "tests/games/soccer/support.hpp"
#include "tests/support/files.hpp"

using namespace understudy;
using Catch::Matchers::ContainsSubstring;

namespace {

nlohmann::json report(const test::Scratch& folder, const std::string& arguments) {
  const test::ShellResult outcome = test::shell(folder, "understudy " + arguments + " --json");
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return nlohmann::json::parse(outcome.out);
}

}  // namespace

TEST_CASE("match reports the score, interval and statistics") {
  const test::Scratch folder;
  folder.write("mine.toml", "version = 1\nbased_on = 'long-ball'\n");
  const auto json = report(folder, "match mine.toml chasers --game soccer --matches 4 --seed 1");
  const double scored = json["goals"][0];
  CHECK(json["goal_share"] == scored / (scored + json["goals"][1].get<double>()));
  CHECK(json["interval"][0] < json["goal_share"]);
  CHECK(json["interval"][1] >= json["goal_share"]);
  CHECK(json["scores"].size() == 4);
  CHECK(json["sides"][0]["long_passes"] > json["sides"][0]["short_passes"]);
  CHECK(json["sides"][1]["heat_maps"]["players"].size() == 12);
  CHECK(json["scores"] == report(folder, "match long-ball chasers --matches 4 --threads 1")["scores"]);

  CHECK_THAT(
      test::shell(folder, "understudy match buckland dribbling --matches 1").out,
      ContainsSubstring("95% interval") && ContainsSubstring("possession") && ContainsSubstring("Heat map"));
}

TEST_CASE("match gives a policy its teacher's seat") {
  const test::Scratch folder;
  // It was taught nothing, so whoever it drives stands still.
  must(Policy(soccer::schema(), {}, {{"teacher", "keyboard"}}).save(folder / "idle.policy"));
  const auto scores = [&](const std::string& seat) {
    return report(folder,
                  "match idle.policy buckland --matches 2 --minutes 1" + seat)["sides"][0]["heat_maps"];
  };
  CHECK(scores("") == scores(" --seat nearest"));
  CHECK(scores("") != scores(" --seat all"));
}

TEST_CASE("match saves a clip that plays back as the first match went") {
  const test::Scratch folder;
  const auto match =
      report(folder, "match buckland long-ball --matches 2 --minutes 2 --seed 3 --save clip.play.json");
  const auto clip = report(folder, "run clip.play.json");
  const auto is_goal = [](const nlohmann::json& event) { return event["name"] == "goal"; };
  const int goals = match["scores"][0][0].get<int>() + match["scores"][0][1].get<int>();
  CHECK(goals > 0);
  CHECK(std::ranges::count_if(clip["events"], is_goal) == goals);

  const TeamGame& game = test::soccer_game();
  World world =
      game.line_up(game.scripted_team("buckland"), game.scripted_team("long-ball"), match_seed(3, 0));
  test::play_for(world, 120);
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    CHECK(glm::distance(world.players[id].position, {clip["players"][id]["x"].get<double>(),
                                                     clip["players"][id]["y"].get<double>()}) < 0.02);
  }
}

TEST_CASE("match refuses bad sides and arguments") {
  const test::Scratch folder;
  must(Policy(must(Schema::make({{Sensor::number("angle")}, {Actuator::button("push")}})))
           .save(folder / "pole.policy"));
  const auto [arguments, status, message] = GENERATE(table<std::string, int, std::string>({
      {"buckland bucklnd", 1, "choose from buckland"},
      {"buckland gone.policy", 1, "gone.policy"},
      {"buckland gone.toml", 1, "gone.toml"},
      {"pole.policy buckland", 1, "pole.policy: its sensors and actuators are not soccer's"},
      {"buckland buckland --game chess", 1, "no game 'chess'"},
      {"buckland buckland --save pole.policy", 2, ".play.json"},
      {"buckland", 2, "sides"},
      {"buckland buckland --matches 0", 2, "--matches"},
  }));
  const test::ShellResult outcome = test::shell(folder, "understudy match " + arguments);
  CHECK(outcome.status == status);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, ContainsSubstring(message));
}

TEST_CASE("tournament ranks the sides") {
  const test::Scratch folder;
  const auto json = report(folder, "tournament chasers buckland long-ball --matches 2");
  CHECK(json["standings"][2]["name"] == "chasers");
  CHECK(json["standings"][0]["rating"] > 1500);
  CHECK_THAT(test::shell(folder, "understudy tournament chasers buckland --matches 2").out,
             ContainsSubstring(" 1. buckland"));
}
