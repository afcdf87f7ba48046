#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/conform.hpp"
#include "core/mirror.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("a faulty schema is refused by name") {
  const auto fault = [](const auto& spoil) {
    SchemaSpec spec = everything().spec();
    spoil(spec);
    return failure(Schema::make(spec));
  };
  CHECK_THAT(fault([](auto& s) { s.sensors.push_back(Sensor::flag("fuel")); }),
             ContainsSubstring("'fuel' is declared twice"));
  CHECK_THAT(fault([](auto& s) { s.sensors.push_back(Sensor::vector("v", 4)); }),
             ContainsSubstring("2 or 3"));
  CHECK_THAT(fault([](auto& s) { s.sensors.push_back(Sensor::array("v", 1'000'000)); }),
             ContainsSubstring("limit"));
  const Sensor crowd = Sensor::entities("crowd", {Sensor::array("v", 2'000)}, 64);
  CHECK_THAT(fault([&](auto& s) { s.sensors.push_back(crowd); }),
             ContainsSubstring("'crowd' passes the limit"));
  CHECK_THAT(fault([](auto& s) { s.actuators[5].list = "fuel"; }), ContainsSubstring("not an entity list"));
  CHECK_THAT(fault([](auto& s) { s.actuators[0].available_when = "fuel"; }), ContainsSubstring("not a flag"));
  CHECK_THAT(fault([](auto& s) { s.actuators[1].rest = {3}; }), ContainsSubstring("rest value"));
  CHECK_THAT(fault([](auto& s) { s.origin = "wind"; }), ContainsSubstring("origin 'wind'"));
  CHECK_THAT(fault([](auto& s) { s.zoom = {"fuel"}; }), ContainsSubstring("zoom level 'fuel'"));
  CHECK_THAT(fault([](auto& s) { s.mirror->negate = {"spin"}; }), ContainsSubstring("'spin'"));
  CHECK_THAT(fault([](auto& s) { s.mirror->swap = {{"fuel", "armed"}}; }), ContainsSubstring("swaps 'fuel'"));
}

TEST_CASE("a situation names the sensor that is wrong") {
  Situation good(everything());
  good.set("me", {1, 2}).set("armed", 0).choose("wall", "none").set("wind", {0, 0, 0}).set("rays", {1, 1});
  ok(good.check());
  CHECK_THAT(failure(Situation(everything()).check()), ContainsSubstring("'me' has no value"));
  CHECK_THAT(failure(Situation(good).set("mee", 1).check()), ContainsSubstring("'mee' is not in the schema"));
  CHECK_THAT(failure(Situation(good).set("me", 1).check()), ContainsSubstring("takes 2 values"));
  CHECK_THAT(failure(Situation(good).set("armed", 2).check()), ContainsSubstring("0 or 1"));
  CHECK_THAT(failure(Situation(good).choose("wall", "up").check()), ContainsSubstring("no category 'up'"));
  CHECK_THAT(failure(Situation(good).add("foes", {1, 2, absent}).check()),
             ContainsSubstring("entity 0: 'health'"));
  CHECK_THAT(failure(Action(everything()).set("aim", 0).check(good)),
             ContainsSubstring("'aim' targets an entity"));
}

TEST_CASE("rows go to their own list in whatever order they are added") {
  const Schema schema = everything();
  Situation seen(schema);
  seen.add("coins", {7, 8}).add("foes", {1, 2, 3}).add("foes", {4, 5, 6});
  CHECK(same_values(schema.rows(*schema.sensor("foes"), seen.values()).values, Values{1, 2, 3, 4, 5, 6}));
  CHECK(same_values(schema.rows(*schema.sensor("coins"), seen.values()).values, Values{7, 8}));
}

TEST_CASE("the mirror reflects positions about its line and swaps what it is told to") {
  const Schema schema = everything();
  Situation seen(schema);
  seen.set("me", {1, 2}).set("armed", 1).choose("wall", "left").set("wind", {1, 2, 3}).set("rays", {4, 5});
  seen.add("foes", {1, 9, 3}).add("coins", {2, 3});
  Situation image(schema);
  image.set("me", {1, 8})
      .set("armed", 1)
      .choose("wall", "right")
      .set("wind", {1, -2, 3})
      .set("rays", {4, -5});
  image.add("foes", {1, 1, 3}).add("coins", {2, -3});
  const Mirror mirror = ok(Mirror::of(schema));
  Values reflected;
  mirror.reflect_situation(seen.values(), reflected);
  CHECK(same_values(reflected, image.values()));

  mirror.reflect_action(Action(schema).choose("turn", "left").set("lean", 1).set("go", {3, 4}).values(),
                        reflected);
  CHECK(same_values(reflected,
                    Action(schema).choose("turn", "right").set("lean", -1).set("go", {3, 6}).values()));
}

TEST_CASE("sensors are matched by name when a schema changes") {
  const auto schema_of = [](std::vector<Sensor> sensors, std::vector<std::string> turns) {
    return ok(Schema::make({std::move(sensors), {Actuator::category("turn", std::move(turns))}}));
  };
  const Schema old =
      schema_of({Sensor::number("a"), Sensor::number("b"), Sensor::number("gone")}, {"left", "right"});
  const Recording recording{old, {}, {{.id = "1", .samples = {{0, {1, 2, 3}, {1}}}}}};

  const Schema changed = schema_of(
      {Sensor::number("b"), Sensor::number("new").made_optional(), Sensor::number("a")}, {"right", "left"});
  CHECK(ok(conform(recording, changed)).episodes[0].samples[0] == Sample{0, {2, absent, 1}, {0}});
  CHECK_THAT(failure(conform(recording, schema_of({Sensor::number("c")}, {"left", "right"}))),
             ContainsSubstring("no sensor 'c'"));
  CHECK_THAT(failure(conform(recording, schema_of({Sensor::flag("a")}, {"left", "right"}))),
             ContainsSubstring("'a' is a number"));
}

TEST_CASE("cutting a span out of an episode leaves two") {
  const Episode whole = scripted(everything(), 1, 10, do_everything).episodes[0];
  const std::vector<Episode> parts = without_span(whole, 0.25, 0.65);
  REQUIRE(parts.size() == 2);
  CHECK(parts[0].samples.size() == 3);
  CHECK(same_values(parts[0].final_situation, whole.samples[3].situation));
  CHECK(parts[1].id == "0@700ms");
  CHECK(parts[1].samples.front() == whole.samples[7]);
}
