#include "learner/inspect.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/conform.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Approx;
using Catch::Matchers::StartsWith;

namespace {

Schema wing() {
  return ok(Schema::make({{Sensor::vector("ball"), Sensor::number("crowd")},
                          {Actuator::category("play", {"run", "cross", "cut"})}}));
}

Situation ball_at(float x, float y) {
  return Situation(wing()).set("ball", {x, y}).set("crowd", 0.5F);
}

/// Runs up a wing, then crosses from the left or cuts in from the right.
Recording on_wing(double from, double to, const std::string& name) {
  return scripted(
      wing(), 30, 30,
      [=](int, Random& random, Situation& seen, Action& done) {
        seen.set("ball", {between(random, 0, 100), between(random, from, to)})
            .set("crowd", between(random, 0, 1));
        done.choose("play", seen["ball"][0] < 70 ? "run" : seen["ball"][1] > 0 ? "cross" : "cut");
      },
      1, name);
}

}  // namespace

TEST_CASE("quality is low on the untaught wing, the report says so, and teaching there cures it") {
  Recording taught = on_wing(0, 30, "left");
  const Recording everywhere = on_wing(-30, 30, "match");
  const Policy left_only = ok(Policy::learn(taught));
  CHECK(ok(explain(left_only, ball_at(85, 15))).quality > 0.9);
  const Explanation lost = ok(explain(left_only, ball_at(85, -15)));
  CHECK(lost.quality < 0.2);
  CHECK(lost.unfamiliar_sensor == "ball");

  const std::vector<WeakSpot> spots = ok(weak_spots(left_only, everywhere));
  REQUIRE_FALSE(spots.empty());
  CHECK_THAT(spots[0].description, StartsWith("ball.y <= -"));
  CHECK(spots[0].share == Approx(0.45).margin(0.08));

  ok(merge(taught, on_wing(-30, 0, "right")));
  const Policy both = ok(Policy::learn(taught));
  CHECK(ok(explain(both, ball_at(85, -15))).quality > 0.9);
  CHECK(ok(weak_spots(both, everywhere)).empty());
}

TEST_CASE("an explanation gives the sensors, moments and alternatives behind a decision") {
  const Recording taught = on_wing(-30, 30, "match");
  const Explanation why = ok(explain(ok(Policy::learn(taught)), ball_at(85, 15)));
  CHECK(why.action.category("play") == "cross");
  const Explanation::Part& part = why.parts.at(0);
  CHECK(part.zoom_level > 0);
  CHECK(part.sensors.at(0).sensor == "ball");
  CHECK(part.sensors[0].share > 0.9);
  CHECK(part.alternatives.at(0).chosen);
  REQUIRE_FALSE(part.moments.empty());
  for (const Moment& moment : part.moments) {
    CHECK(moment.sample.action == why.action.values());
    CHECK(moment.sample ==
          taught.episodes.at(std::stoi(moment.episode)).samples.at(std::lround(moment.sample.time * 10)));
  }
}

TEST_CASE("the most similar situation to a recorded one is itself") {
  const Recording taught = on_wing(-30, 30, "match");
  Situation seen(wing());
  seen.assign(taught.episodes[4].samples[9].situation);
  const std::vector<Moment> moments = ok(similar(ok(Policy::learn(taught)), seen, 3));
  REQUIRE(moments.size() == 3);
  CHECK(moments[0].recording == "match");
  CHECK(moments[0].episode == "4");
  CHECK(moments[0].distance == 0);
  CHECK(moments[1].distance > 0);
}

TEST_CASE("a pin breaks when heavier teaching overturns it") {
  Recording taught = on_wing(0, 30, "left");
  const Pin pin{"cross from the corner", ball_at(90, 20), Action(wing()).choose("play", "cross")};
  CHECK(ok(recheck(ok(Policy::learn(taught)), pin)).broken.empty());

  Recording contrary = on_wing(0, 30, "contrary");
  for (Episode& episode : contrary.episodes) {
    for (Sample& sample : episode.samples)
      sample = {.time = sample.time, .situation = sample.situation, .action = {0}, .weight = 10};
  }
  ok(merge(taught, contrary));
  CHECK(ok(recheck(ok(Policy::learn(taught)), pin)).broken == std::vector<std::string>{"play"});
}
