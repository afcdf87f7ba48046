#include "render/picture.hpp"

#include <algorithm>

#include "engine/play/trace.hpp"
#include "tests/support/teaching.hpp"

namespace understudy::test {
namespace {

bool says(const Scene& scene, std::string_view text) {
  return std::ranges::any_of(scene.shapes, [&](const Shape& shape) {
    return std::holds_alternative<Caption>(shape) && std::get<Caption>(shape).text == text;
  });
}

bool points_at(const Scene& scene, Vec2 point) {
  return std::ranges::any_of(scene.shapes, [&](const Shape& shape) {
    const auto* head = std::get_if<Polygon>(&shape);
    return head != nullptr && head->corners.size() == 3 && glm::distance(head->corners[0], point) < 1e-3;
  });
}

TEST_CASE("an outside game's sample is a labelled map of its anchors and aims") {
  const Schema schema = everything();
  Situation seen(schema);
  seen.set("me", {100, 200}).add("foes", {130, 210, 1}).add("foes", {90, 170, 1});
  const Action done = Action(schema).set("go", {110, 230}).set("aim", 1);
  const Scene scene = picture_of(schema, {0, seen.values(), done.values()});
  for (const char* name : {"me", "foes 0", "foes 1", "go", "aim"}) CHECK(says(scene, name));
  for (const Vec2 aim : {Vec2(110, 230), Vec2(90, 170)})
    CHECK((points_at(scene, aim) && scene.bounds.holds(aim)));
}

TEST_CASE("a sample with no anchors has no picture") {
  const Schema schema =
      ok(Schema::make({.sensors = {Sensor::number("x")}, .actuators = {Actuator::button("go")}}));
  CHECK(picture_of(schema, {0, {1}, {1}}).shapes.empty());
}

TEST_CASE("either soccer team's sample is drawn attacking to the right") {
  const Game& game = game_named("soccer");
  Situation seen(game.schema());
  game.sense(game.reset(1), 7, seen);
  const Scene scene =
      picture_of(game.schema(), {0, seen.values(), Action(game.schema()).set("move", {15, 5}).values()});
  CHECK(points_at(scene, {15, 5}));
  const World glimpse = game.artist().glimpse(seen);
  CHECK(glimpse.players[0].position.x < 0);
}

TEST_CASE("overlays name what the scripted soccer teams are doing") {
  const Game& game = game_named("soccer");
  World world = game.reset(1);
  run_for(game, world, 4);
  const Scene scene = picture_of(game, world, {.overlays = true});
  for (const char* words : {"Attacking", "Defending", "support attacker"}) CHECK(says(scene, words));
  CHECK_FALSE(says(picture_of(game, world), "Attacking"));
}

}  // namespace
}  // namespace understudy::test
