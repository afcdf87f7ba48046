#include "render/narrator.hpp"

#include <regex>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/refusal.hpp"
#include "datasets/schema_file.hpp"
#include "engine/game.hpp"
#include "render/graph/picture.hpp"
#include "studies/cloning.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("each of our games has words for all that it senses and does") {
  for (const Game* game : games()) {
    INFO(game->name());
    const Words words = Words::parse(game->info.words, "its words", &game->schema());
    for (const Sensor& sensor : game->schema().sensors()) CHECK(words.labels.contains(sensor.name));
    for (const Actuator& actuator : game->schema().actuators()) CHECK(words.labels.contains(actuator.name));
    CHECK(words.places.back().when.empty());
  }
}

TEST_CASE("a moment is told by its place, its circumstances and its action") {
  const Game& game = game_named("soccer");
  Situation situation = game.situation_of(game.reset(1), 1);
  situation.set("position", {2, -9})
      .set("kick_off", 0)
      .set("can_kick", 1)
      .set("nearest_to_ball", 1)
      .set("space", 1.5F);
  Action action(game.schema());
  action.set("move", {9, -9}).set("pass", {3, 0});
  const Narrator narrator(game.schema(), {});
  const Sample sample{0, situation.values(), action.values()};
  CHECK(narrator.sentence(sample) == "Near the right touchline, under pressure: passes inside");
  CHECK(narrator.sentence(sample, "move") == "Near the right touchline, under pressure: runs forward");
  CHECK(narrator.value(*game.schema().sensor("space"), situation["space"]) == "1.5 m");
}

TEST_CASE("a graph shows no sensor's name and no coordinate until the numbers are asked for") {
  const std::regex raw(R"(_|\d\.\d|[≤<>(])");
  for (const char* name : {"soccer", "squad", "treasure"}) {
    INFO(name);
    const Game& game = game_named(name);
    const Policy policy = must(Policy::learn(record_lesson(game, {game.teachers()[0], 1})));
    const Atlas atlas(policy);
    const Atlas::Level& level = atlas.graphs()[0].levels.at(usual_level(atlas.graphs()[0]));
    for (const bool numbers : {false, true}) {
      const Scene scene = picture_of(
          level, lay_out(level), {Narrator::of(policy), atlas.graphs()[0].actuator, numbers}, screen_palette);
      CHECK(numbers == std::ranges::any_of(scene.shapes, [&](const Shape& shape) {
              const auto* caption = std::get_if<Caption>(&shape);
              return caption != nullptr && std::regex_search(caption->text, raw);
            }));
    }
  }
}

TEST_CASE("a schema's words are checked against it") {
  const auto with = [](const std::string& words) {
    return parse_schema(R"(sensors = [{name = "gear", kind = "category", categories = ["low", "high"]}]
actuators = [{name = "brake", kind = "button"}]
[words]
)" + words,
                        "car.toml");
  };
  CHECK_NOTHROW(with(R"(places = [{name = "in top gear", gear = "high"}])"));
  CHECK_THROWS_WITH(with(R"(labels = {geer = "x"})"),
                    "car.toml: words: there is no sensor or actuator 'geer'");
  CHECK_THROWS_WITH(with(R"(places = [{name = "x", gear = "top"}])"), ContainsSubstring("no category 'top'"));
  CHECK_THROWS_WITH(with(R"(places = [{gear = [1, 2]}])"), ContainsSubstring("needs a 'name'"));
  CHECK_THROWS_WITH(with("units = 3"), ContainsSubstring("'units' must be a table"));
}

}  // namespace
}  // namespace understudy::test
