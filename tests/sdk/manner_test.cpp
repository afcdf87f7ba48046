// A clone keeps its teacher's timing, variety and memory, and knows what it was never shown.
#include <numbers>
#include <set>

#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/conform.hpp"
#include "sdk/agent.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Approx;

namespace {

/// He parries for 0.3 s, from 0.5 s after a flash that lasts 0.1 s.
Policy fencer() {
  const Schema schema = ok(Schema::make({{Sensor::flag("flash")}, {Actuator::button("parry")}}));
  int flash = 0;
  return ok(
      Policy::learn(scripted(schema, 60, 30, [&](int step, Random& random, Situation& seen, Action& done) {
        if (step == 0) flash = 1 + static_cast<int>(random.below(15));
        seen.set("flash", step == flash ? 1 : 0);
        done.set("parry", step >= flash + 5 && step < flash + 8 ? 1 : 0);
      })));
}

}  // namespace

TEST_CASE("a parry comes as long after the flash as the teacher's did, at any tick rate") {
  const int rate = GENERATE(10, 60, 144);
  Agent agent(fencer(), {.pace = {1.0 / rate}});
  std::vector<double> parrying;
  for (int tick = 0; tick < 3 * rate; ++tick) {
    const double time = static_cast<double>(tick) / rate;
    if (agent.act(Situation(agent.policy().schema()).set("flash", time > 0.99 && time < 1.09 ? 1 : 0))
            .action.active("parry"))
      parrying.push_back(time);
  }
  REQUIRE_FALSE(parrying.empty());
  CHECK(parrying.front() == Approx(1.5).margin(0.03));
  CHECK(static_cast<double>(parrying.size()) / rate == Approx(0.3).margin(0.03));
}

TEST_CASE("a combination that was recorded at 10 Hz keeps its timing at 60") {
  const Schema schema = ok(Schema::make(
      {{Sensor::flag("opening")}, {Actuator::category("strike", {"guard", "jab", "hook", "kick"})}}));
  const Values combination{1, 1, 2, 2, 2, 3};
  int began = 0;
  const Script boxer = [&](int step, Random& random, Situation& seen, Action& done) {
    if (step == 0) began = 1 + static_cast<int>(random.below(12));
    seen.set("opening", step == began ? 1 : 0);
    if (step >= began && step < began + 6) done.set("strike", combination[step - began]);
  };
  Agent agent(ok(Policy::learn(scripted(schema, 60, 30, boxer))), {.pace = {1.0 / 60}});
  for (int tick = 0; tick < 120; ++tick) {
    const int step = tick / 6 - 5;
    CAPTURE(tick);
    CHECK(agent.act(Situation(schema).set("opening", step == 0 ? 1 : 0)).action["strike"][0] ==
          (step >= 0 && step < 6 ? combination[step] : 0));
  }
}

TEST_CASE("an agent explains the decision that it made, with its past") {
  Agent agent(fencer());
  Situation seen(agent.policy().schema());
  for (int step = 0; step <= 8; ++step) agent.act(seen.set("flash", step == 3 ? 1 : 0));
  REQUIRE(agent.decision().action.active("parry"));
  const Explanation why = ok(agent.explain(seen));
  CHECK(why.action.active("parry"));
  CHECK(why.quality == agent.decision().quality);
  CHECK_FALSE(ok(explain(agent.policy(), seen)).action.active("parry"));
}

TEST_CASE("he runs on toward a ball that has gone out of sight") {
  const Schema schema = ok(Schema::make(
      {{Sensor::number("ball").made_optional()}, {Actuator::category("run", {"left", "right"})}}));
  float ball = 0;
  Performer performer(
      ok(Policy::learn(scripted(schema, 80, 20, [&](int step, Random& random, Situation& seen, Action& done) {
        if (step % 10 == 0) ball = between(random, -5, 5);
        seen.set("ball", step % 10 < 3 ? ball : absent);
        done.set("run", ball > 0 ? 1 : 0);
      }))));
  int right = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    performer.reset(seed);
    const bool on_the_right = seed % 2 == 0;
    for (int step = 0; step < 10; ++step) {
      const Situation seen = Situation(schema).set("ball", step >= 3 ? absent : on_the_right ? 3.0F : -3.0F);
      right += performer.decide(seen).action.active("run") == on_the_right ? 1 : 0;
    }
  }
  CHECK(right > 390);
}

TEST_CASE("a swerve goes fully to one side, as often as the teacher's did, and stays there") {
  const bool senses_last_action = GENERATE(false, true);
  SchemaSpec spec{{Sensor::number("bend"), Sensor::flag("rock")}, {Actuator::number("steer")}};
  if (senses_last_action) spec.sensors.push_back(Sensor::number("last"));
  const Schema schema = ok(Schema::make(spec));
  float last = 0;
  const auto sense = [&](int step, Random& random, Situation& seen) {
    seen.set("bend", between(random, -0.6, 0.6)).set("rock", step >= 4 && step < 12 ? 1 : 0);
    if (senses_last_action) seen.set("last", step == 0 ? 0 : last);
  };
  int taught = 0;
  Performer performer(ok(
      Policy::learn(scripted(schema, 200, 16, [&](int step, Random& random, Situation& seen, Action& done) {
        sense(step, random, seen);
        last = seen["rock"][0] == 0 ? seen["bend"][0] : step > 4 ? last : ++taught % 10 < 7 ? -1.0F : 1.0F;
        done.set("steer", last);
      }))));
  Random random(2);
  Situation seen(schema);
  int left = 0;
  int wavered = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    performer.reset(seed);
    std::set<float> at_the_rock;
    for (int step = 0; step < 16; ++step) {
      sense(step, random, seen);
      last = performer.decide(seen).action["steer"][0];
      if (seen["rock"][0] == 1) at_the_rock.insert(last);
    }
    left += at_the_rock == std::set{-1.0F} ? 1 : 0;
    wavered += at_the_rock == std::set{-1.0F} || at_the_rock == std::set{1.0F} ? 0 : 1;
  }
  CHECK(wavered < 20);
  CHECK(left == Approx(210).margin(33));
}

TEST_CASE("a yaw near half a turn is not averaged to none") {
  constexpr float pi = std::numbers::pi_v<float>;
  const Schema schema = ok(Schema::make({{Sensor::vector("foe")}, {Actuator::number("yaw")}}));
  Performer performer(
      ok(Policy::learn(scripted(schema, 40, 25, [](int, Random& random, Situation& seen, Action& done) {
        seen.set("foe", {between(random, -9, 9), between(random, -9, 9)});
        done.set("yaw", std::atan2(seen["foe"][1], seen["foe"][0]));
      }))));
  for (const float y : {-0.2F, -0.01F, 0.0F, 0.01F, 0.2F})
    CHECK(std::abs(performer.decide(Situation(schema).set("foe", {-6, y})).action["yaw"][0]) > pi - 0.2F);
}

TEST_CASE("a declared angle is the same a full turn on, however little of the turn was taught") {
  const Schema schema =
      ok(Schema::make({{Sensor::degrees("facing"), Sensor::degrees("foe")},
                       {Actuator::category("turn", {"left", "right"}), Actuator::degrees("look")}}));
  Performer performer(
      ok(Policy::learn(scripted(schema, 40, 25, [](int, Random& random, Situation& seen, Action& done) {
        const float facing = between(random, 130, 230);
        const float foe = between(random, 130, 230);
        seen.set("facing", facing).set("foe", foe);
        done.choose("turn", foe > facing ? "left" : "right").set("look", foe);
      }))));
  for (const float turns : {-1.0F, 0.0F, 3.0F}) {
    const Decision& decision =
        performer.decide(Situation(schema).set("facing", 170 + 360 * turns).set("foe", -165));
    CHECK(decision.action.category("turn") == "left");
    CHECK(decision.action["look"][0] == Approx(195).margin(4));
    CHECK(decision.quality > 0.7F);
  }
}

TEST_CASE("a number that is an id takes only the values that were taught", "[long]") {
  const Schema schema = ok(Schema::make({{Sensor::number("x")}, {Actuator::number("ability")}}));
  const auto id_at = [](float x) { return static_cast<float>(1000 + static_cast<int>(x) * 37 % 101); };
  Performer performer(
      ok(Policy::learn(scripted(schema, 40, 30, [&](int, Random& random, Situation& seen, Action& done) {
        seen.set("x", between(random, 0, 39.99));
        done.set("ability", id_at(seen["x"][0]));
      }))));
  std::set<float> ids;
  for (int x = 0; x < 40; ++x) ids.insert(id_at(static_cast<float>(x)));
  int right = 0;
  for (int step = 0; step < 400; ++step) {
    const float x = static_cast<float>(step) / 10 + 0.05F;
    const float id = performer.decide(Situation(schema).set("x", x)).action["ability"][0];
    REQUIRE(ids.contains(id));
    right += id == id_at(x) ? 1 : 0;
  }
  CHECK(right > 360);
}

TEST_CASE("what is not there is not taken to be near") {
  const Schema schema = ok(Schema::make(
      {{Sensor::position("ball").made_optional(),
        Sensor::entities("foes", {Sensor::position("at"), Sensor::category("kind", {"orc", "ghost"})})},
       {Actuator::button("kick"), Actuator::button("swing")}}));
  Performer performer(
      ok(Policy::learn(scripted(schema, 40, 25, [](int, Random& random, Situation& seen, Action& done) {
        const auto any = [&] { return between(random, -5, 5); };
        const Values foe{any(), any(), 0};
        seen.clear();
        seen.set("ball", {any(), any()}).add("foes", foe);
        done.set("kick", std::hypot(seen["ball"][0], seen["ball"][1]) < 3 ? 1 : 0)
            .set("swing", std::hypot(foe[0], foe[1]) < 3 ? 1 : 0);
      }))));
  CHECK(performer.decide(Situation(schema).set("ball", {1, 1}).add("foes", {1, 1, 0})).quality > 0.8);
  CHECK_FALSE(performer.decide(Situation(schema).add("foes", {1, 1, 0})).action.active("kick"));
  CHECK_FALSE(performer.decide(Situation(schema).set("ball", {1, 1})).action.active("swing"));
  CHECK(performer.decide(Situation(schema).set("ball", {1, 1})).quality < 0.2);
  CHECK(performer.decide(Situation(schema).set("ball", {1, 1}).add("foes", {1, 1, 1})).quality < 0.2);
}

TEST_CASE("quality stays where only something that never mattered is strange") {
  SchemaSpec spec{
      {Sensor::number("x"), Sensor::number("width"), Sensor::number("lives"), Sensor::vector("facing")},
      {Actuator::button("go")}};
  const Recording taught =
      scripted(ok(Schema::make(spec)), 40, 25, [](int, Random& random, Situation& seen, Action& done) {
        const float angle = between(random, 0, 2 * std::numbers::pi);
        seen.set("x", between(random, 0, 1))
            .set("width", 10)
            .set("lives", 3)
            .set("facing", {std::cos(angle), std::sin(angle)});
        done.set("go", seen["x"][0] > 0.5F ? 1 : 0);
      });
  spec.sensors.push_back(Sensor::number("new").made_optional());
  const Schema schema = ok(Schema::make(spec));
  Performer performer(ok(Policy::learn(ok(conform(taught, schema)))));
  const Decision& decision = performer.decide(Situation(schema)
                                                  .set("x", 0.9F)
                                                  .set("width", 15)
                                                  .set("lives", 2)
                                                  .set("facing", {0.71F, 0.71F})
                                                  .set("new", 4));
  CHECK(decision.action.active("go"));
  CHECK(decision.quality > 0.9);
}

TEST_CASE("fresh samples weigh as samples, saved or not, and only a correction outranks") {
  const Schema schema =
      ok(Schema::make({{Sensor::flag("near")}, {Actuator::category("move", {"walk", "punch", "kick"})}}));
  Agent teacher(
      ok(Policy::learn(scripted(schema, 20, 50, [](int, Random& random, Situation& seen, Action& done) {
        seen.set("near", random.chance(0.5) ? 1 : 0);
        done.set("move", seen["near"][0] == 0 ? 0 : random.chance(0.7) ? 1 : 2);
      }))));
  const Situation near = Situation(schema).set("near", 1);
  const Situation far = Situation(schema).set("near", 0);
  for (const char* move : {"punch", "punch", "kick"})
    ok(teacher.watch(near, Action(schema).choose("move", move)));
  ok(teacher.watch(far, Action(schema).choose("move", "kick")));
  Performer performer(GENERATE(false, true) ? ok(Policy::from_bytes(teacher.policy().to_bytes()))
                                            : teacher.policy());
  int punches = 0;
  for (int step = 0; step < 1000; ++step)
    punches += performer.decide(near).action.category("move") == "punch" ? 1 : 0;
  CHECK(punches == Approx(700).margin(60));
  CHECK(performer.decide(far).action.category("move") == "walk");
  ok(teacher.correct(far, Action(schema).choose("move", "kick")));
  CHECK(teacher.act(far).action.category("move") == "kick");
}

TEST_CASE("learning says when the sensors tell nothing, and a copy of the teaching does not hide that") {
  const Schema schema =
      ok(Schema::make({{Sensor::number("x")}, {Actuator::button("go"), Actuator::button("never")}}));
  const Script tosses = [](int, Random& random, Situation& seen, Action& done) {
    seen.set("x", between(random, 0, 1));
    done.set("go", random.chance(0.5) ? 1 : 0);
  };
  Recording twice = scripted(schema, 20, 50, tosses);
  ok(merge(twice, scripted(schema, 20, 50, tosses, 1, "copy")));
  const PolicySummary summary = summarise(ok(Policy::learn(twice)));
  CHECK(*summary.agreement < 0.6);
  CHECK(*summary.commonest_agreement == Approx(0.5).margin(0.07));
  REQUIRE(summary.warnings.size() == 2);
  CHECK_THAT(summary.warnings[0], Catch::Matchers::StartsWith("Nothing was learned about 'go'"));
  CHECK_THAT(summary.warnings[1], Catch::Matchers::StartsWith("The teacher never varied 'never'"));
}
