// What a policy makes of different kinds of teaching, judged through a Performer.
#include <algorithm>
#include <cmath>

#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "learner/inspect.hpp"
#include "sdk/performer.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Approx;

namespace {

/// The share of a fresh recording's samples on which the policy does as the teacher did.
double agreement(const Policy& policy, const Recording& fresh) {
  Performer performer(policy);
  Situation seen(policy.schema());
  double agreed = 0;
  for (const Episode& episode : fresh.episodes) {
    performer.reset(static_cast<std::uint64_t>(agreed));
    for (const Sample& sample : episode.samples) {
      seen.assign(sample.situation);
      agreed += same_action(policy, performer.decide(seen).action.values(), sample.action) ? 1 : 0;
    }
  }
  return agreed / static_cast<double>(fresh.sample_count());
}

double learned_agreement(const Schema& schema, int episodes, const Script& script,
                         const LearnOptions& options = {}) {
  return agreement(ok(Policy::learn(scripted(schema, episodes, 20, script), options)),
                   scripted(schema, 20, 20, script, 2));
}

}  // namespace

TEST_CASE("every kind of actuator is learned at once") {
  CHECK(learned_agreement(everything(), 100, do_everything) > 0.9);
}

TEST_CASE("an action that equals a random sensor is matched in full, with no delay") {
  const Schema schema = ok(Schema::make(
      {{Sensor::number("cue"), Sensor::number("noise")}, {Actuator::category("say", {"a", "b", "c"})}}));
  CHECK(learned_agreement(schema, 50, [](int, Random& random, Situation& seen, Action& done) {
          const auto cue = static_cast<float>(random.below(3));
          seen.set("cue", cue).set("noise", between(random, 0, 1));
          done.set("say", cue);
        }) == 1);
}

TEST_CASE("the few sensors that matter are found among many") {
  const Schema schema = ok(Schema::make({{Sensor::array("all", 40)}, {Actuator::button("go")}}));
  CHECK(learned_agreement(schema, 50, [](int, Random& random, Situation& seen, Action& done) {
          Values all(40);
          for (float& value : all) value = between(random, -100, 100);
          all[17] /= 1000;
          done.set("go", all[17] > 0 && all[3] > -50 ? 1 : 0);
          seen.set("all", all);
        }) > 0.97);
}

TEST_CASE("anchors carry an action to places where it was never shown") {
  const bool point = GENERATE(true, false);
  const Schema schema = ok(Schema::make(
      {{Sensor::position("me"), Sensor::position("ball"), Sensor::position("goal"), Sensor::flag("has_ball")},
       {point ? Actuator::point("move").within(1) : Actuator::vector("move").within(0.05F)},
       "me"}));
  const Script chase = [&](int, Random& random, Situation& seen, Action& done) {
    for (const char* place : {"me", "ball", "goal"})
      seen.set(place, {between(random, 0, 100), between(random, 0, 100)});
    seen.set("has_ball", random.chance(0.5) ? 1 : 0);
    const ValueView to = seen[seen["has_ball"][0] == 1 ? "goal" : "ball"];
    const float dx = to[0] - seen["me"][0];
    const float dy = to[1] - seen["me"][1];
    done.set("move",
             point ? Values{to[0] - 2, to[1]} : Values{dx / std::hypot(dx, dy), dy / std::hypot(dx, dy)});
  };
  CHECK(learned_agreement(schema, 3, chase) == 1);
  CHECK(learned_agreement(schema, 3, chase, {.anchors = false}) < 0.5);
}

TEST_CASE("the mirror teaches the other side") {
  const Schema schema = ok(Schema::make(
      {.sensors = {Sensor::vector("ball")}, .actuators = {Actuator::vector("run")}, .mirror = Symmetry{}}));
  const auto on_side = [](float side) {
    return [side](int, Random& random, Situation& seen, Action& done) {
      seen.set("ball", {between(random, -1, 1), side * between(random, 1, 2)});
      done.set("run", {0, side});
    };
  };
  const Recording left = scripted(schema, 5, 20, on_side(1));
  CHECK(agreement(ok(Policy::learn(left)), scripted(schema, 2, 20, on_side(-1))) == 1);
  CHECK(agreement(ok(Policy::learn(left, {.mirror = false})), scripted(schema, 2, 20, on_side(-1))) == 0);
}

TEST_CASE("the order of entities never matters") {
  const Policy policy = ok(Policy::learn(scripted(everything(), 20, 20, do_everything)));
  Performer performer(policy, {.likeliest = true});
  Situation forward(everything());
  forward.set("me", {6, 5}).set("armed", 1).choose("wall", "none").set("wind", {0, 1, 0}).set("rays", {1, 1});
  Situation backward = forward;
  forward.add("foes", {1, 1, 9}).add("foes", {3, 8, 1}).add("foes", {9, 2, 7});
  backward.add("foes", {3, 8, 1}).add("foes", {9, 2, 7}).add("foes", {1, 1, 9});
  Action first = performer.decide(forward).action;
  CHECK(first["aim"][0] == 1);
  CHECK(same_values(first.set("aim", 0).values(), performer.decide(backward).action.values()));
}

TEST_CASE("a smooth control is followed closely") {
  const Schema schema =
      ok(Schema::make({{Sensor::array("state", 4)}, {Actuator::number("torque").within(0.1F)}}));
  CHECK(learned_agreement(schema, 100, [](int, Random& random, Situation& seen, Action& done) {
          const Values state{between(random, -1, 1), between(random, -1, 1), between(random, -1, 1),
                             between(random, -1, 1)};
          seen.set("state", state);
          done.set("torque", state[0] - 2 * state[1] + state[2] + 0.5F * std::abs(state[3]));
        }) > 0.95);
}

TEST_CASE("a 70/30 habit is kept, and left and right are never averaged", "[long]") {
  const float wobble = GENERATE(0.0F, 0.05F);
  const int steps = GENERATE(1, 50);
  const Schema schema = ok(Schema::make({{Sensor::number("gap")}, {Actuator::number("steer")}}));
  const Policy policy = ok(Policy::learn(
      scripted(schema, 2000 / steps, steps, [&](int, Random& random, Situation& seen, Action& done) {
        seen.set("gap", between(random, 0, wobble));
        done.set("steer", (random.chance(0.7) ? -1.0F : 1.0F) + between(random, -wobble, wobble));
      })));
  Situation seen(schema);
  seen.set("gap", wobble / 2);
  int left = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const Decision decision = Performer(policy, {seed}).decide(seen);
    const float steer = decision.action["steer"][0];
    REQUIRE(std::abs(steer) == Approx(1).margin(0.06));
    REQUIRE(decision.quality == Approx(steer < 0 ? 0.7 : 0.3).margin(0.15));
    REQUIRE(Performer(policy, {seed, true}).decide(seen).action["steer"][0] < 0);
    left += steer < 0 ? 1 : 0;
  }
  CHECK(left == Approx(700).margin(steps == 1 ? 50 : 80));
}

TEST_CASE("two actuators' habits stay in step, and pruning keeps their split") {
  const Schema schema =
      ok(Schema::make({{Sensor::number("x")}, {Actuator::button("a"), Actuator::button("b")}}));
  const Recording recording =
      scripted(schema, 3000, 1, [](int, Random& random, Situation& seen, Action& done) {
        const float both = random.chance(0.2) ? 1 : 0;
        seen.set("x", 1);
        done.set("a", both).set("b", both);
      });
  const Policy policy = ok(Policy::learn(recording, {.max_samples = GENERATE(0U, 600U)}));
  int pressed = 0;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    const Action done = Performer(policy, {seed}).decide(Situation(schema).set("x", 1)).action;
    REQUIRE(done.active("a") == done.active("b"));
    pressed += done.active("a") ? 1 : 0;
  }
  CHECK(pressed == Approx(100).margin(30));
}

TEST_CASE("a rare action that follows a clean rule is taken there and only there") {
  const auto sensors = GENERATE(2U, 20U);
  const Schema schema = ok(Schema::make({{Sensor::array("s", sensors)}, {Actuator::button("fire")}}));
  CHECK(learned_agreement(schema, 200, [&](int, Random& random, Situation& seen, Action& done) {
          Values all(sensors);
          for (float& value : all) value = between(random, 0, 1);
          seen.set("s", all);
          done.set("fire", all[0] > 0.9F && all[1] < 0.1F ? 1 : 0);
        }) >= 0.995);
}

TEST_CASE("neither a wild reading nor an irrelevant counter misleads quality") {
  const Schema schema =
      ok(Schema::make({{Sensor::number("x"), Sensor::number("count")}, {Actuator::button("go")}}));
  float count = 0;
  Performer performer(
      ok(Policy::learn(scripted(schema, 100, 20, [&](int, Random& random, Situation& seen, Action& done) {
        seen.set("count", ++count);
        seen.set("x", count == 7 ? 9999 : between(random, 0, 1));
        done.set("go", seen["x"][0] > 0.5F ? 1 : 0);
      }))));
  CHECK(performer.decide(Situation(schema).set("x", 0.9F).set("count", 1000)).quality > 0.9);
  CHECK(performer.decide(Situation(schema).set("x", 20).set("count", 1000)).quality < 0.1);
  CHECK(performer.decide(Situation(schema).set("x", 0.9F).set("count", 4000)).quality > 0.5);
}

TEST_CASE("an action that was never shown is never chosen") {
  const Schema schema =
      ok(Schema::make({{Sensor::number("x")}, {Actuator::category("id", {"0", "1", "2", "3"})}}));
  Performer performer(
      ok(Policy::learn(scripted(schema, 20, 20, [](int, Random& random, Situation& seen, Action& done) {
        seen.set("x", between(random, 0, 3));
        done.set("id", seen["x"][0] < 1 ? 0 : std::floor(seen["x"][0]) + 1);
      }))));
  for (int step = -100; step < 400; ++step) {
    REQUIRE(
        performer.decide(Situation(schema).set("x", static_cast<float>(step) / 100)).action.category("id") !=
        "1");
  }
}

TEST_CASE("a clone sets off after an idle pause, and still waits at a red light") {
  const bool regular = GENERATE(true, false);
  const Schema schema =
      ok(Schema::make({{Sensor::number("distance"), Sensor::flag("red")}, {Actuator::button("go")}}));
  int sets_off = 0;
  const Recording recording =
      scripted(schema, 60, 45, [&](int step, Random& random, Situation& seen, Action& done) {
        if (step == 0) {
          seen.set("distance", 0).set("red", random.chance(0.6) ? 1 : 0);
          sets_off = regular ? 30 : 20 + static_cast<int>(random.below(20));
        }
        const bool going = seen["red"][0] == 0 && step >= sets_off;
        if (going && step > sets_off) seen.set("distance", seen["distance"][0] + 1);
        done.set("go", going ? 1 : 0);
      });
  const Policy policy = ok(Policy::learn(recording));
  const auto wait_before_going = [&](bool red, std::uint64_t seed) {
    Performer performer(policy, {seed});
    const Situation start = Situation(schema).set("distance", 0).set("red", red ? 1 : 0);
    int steps = 0;
    while (steps < 300 && !performer.decide(start).action.active("go")) ++steps;
    return steps;
  };
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CHECK(wait_before_going(false, seed) < 300);
    CHECK(wait_before_going(true, seed) == 300);
  }
}

TEST_CASE("sensing the previous action does not make the clone copy it") {
  // The teacher runs to a flag, which moves when he gets there.
  const auto flags_taken = [](bool echo) {
    SchemaSpec spec{{Sensor::number("flag"), Sensor::number("noise")},
                    {Actuator::category("run", {"left", "right"})}};
    if (echo) spec.sensors.push_back(Sensor::category("previous", {"none", "right", "left"}));
    const Schema schema = ok(Schema::make(spec));
    float flag = 10;
    int taken = 0;
    std::string previous = "none";
    const auto sense = [&](Random& random, Situation& seen) {
      seen.set("flag", flag + 3 * static_cast<float>(random.normal())).set("noise", between(random, 0, 1));
      if (echo) seen.choose("previous", previous);
    };
    const auto move = [&](Random& random, std::string_view run) {
      previous = run;
      flag += run == "right" ? -1 : 1;
      if (std::abs(flag) > 0.5F) return;
      ++taken;
      flag = (random.chance(0.5) ? 1.0F : -1.0F) * static_cast<float>(3 + random.below(20));
    };
    Performer performer(
        ok(Policy::learn(scripted(schema, 20, 100, [&](int, Random& random, Situation& seen, Action& done) {
          sense(random, seen);
          done.choose("run", flag > 0 ? "right" : "left");
          move(random, done.category("run"));
        }))));
    Random random(2);
    Situation seen(schema);
    taken = 0;
    for (int step = 0; step < 20'000; ++step) {
      sense(random, seen);
      move(random, performer.decide(seen).action.category("run"));
    }
    return taken;
  };
  const int without = flags_taken(false);
  CHECK(without > 1000);
  CHECK(flags_taken(true) > 0.95 * without);
}

TEST_CASE("a tap keeps its length, and goes where it should rather than where the last one went") {
  const Schema schema =
      ok(Schema::make({{Sensor::position("ball"), Sensor::vector("rolling"), Sensor::number("wind"),
                        Sensor::number("slope"), Sensor::flag("in_reach")},
                       {Actuator::point("tap").when("in_reach").within(1)}}));
  float wind = 0;
  float slope = 0;
  float angle = 0;
  Performer performer(
      ok(Policy::learn(scripted(schema, 40, 40, [&](int step, Random& random, Situation& seen, Action& done) {
        if (step % 13 == 0) {
          wind = between(random, -1, 1);
          slope = between(random, -1, 1);
        }
        const Values ball{between(random, -9, 9), between(random, -9, 9)};
        seen.set("ball", ball).set("rolling", {std::cos(angle), std::sin(angle)});
        seen.set("wind", wind).set("slope", slope).set("in_reach", 1);
        angle = std::abs(wind) - std::abs(slope);
        done.set("tap", {ball[0] + 3 * std::cos(angle), ball[1] + 3 * std::sin(angle)});
      }))));
  Situation seen(schema);
  seen.set("ball", {0, 0})
      .set("rolling", {0.8F, -0.6F})
      .set("wind", 0.8F)
      .set("slope", 0.2F)
      .set("in_reach", 1);
  const ValueView tap = performer.decide(seen).action["tap"];
  CHECK(std::abs(std::hypot(tap[0], tap[1]) - 3) < 0.01);
  CHECK(std::abs(std::atan2(tap[1], tap[0]) - 0.6) < 0.3);  // The last one went at -0.64.
}

TEST_CASE("a guard keeps the velocity that alone shows which way he is patrolling") {
  const Schema schema = ok(Schema::make(
      {{Sensor::number("x"), Sensor::number("velocity")}, {Actuator::category("walk", {"left", "right"})}}));
  CHECK(learned_agreement(schema, 100, [](int step, Random& random, Situation& seen, Action& done) {
          if (step == 0)
            seen.set("x", static_cast<float>(random.below(9))).set("velocity", random.chance(0.5) ? 1 : -1);
          if (step > 0)
            seen.set("velocity", seen["x"][0] <= 0   ? 1
                                 : seen["x"][0] >= 8 ? -1
                                                     : seen["velocity"][0])
                .set("x", seen["x"][0] + seen["velocity"][0]);
          done.set("walk", seen["x"][0] <= 0 || (seen["x"][0] < 8 && seen["velocity"][0] > 0) ? 1 : 0);
        }) > 0.99);
}

TEST_CASE("the graph finishes combinations that the situation does not give away") {
  const Schema schema =
      ok(Schema::make({{Sensor::number("range"), Sensor::category("opening", {"none", "high", "low"})},
                       {Actuator::category("strike", {"guard", "jab", "hook", "kick"})}}));
  const std::vector<Values> combinations{{1, 1, 2, 2, 2, 3}, {3, 3, 1, 2, 1, 1}};
  int began = 0;
  std::size_t which = 0;
  const Script boxer = [&](int step, Random& random, Situation& seen, Action& done) {
    if (step == 0) {
      began = static_cast<int>(random.below(12));
      which = random.below(2);
    }
    seen.set("range", between(random, 0, 1))
        .set("opening", step == began ? static_cast<float>(which + 1) : 0);
    if (step >= began && step < began + 6) done.set("strike", combinations[which][step - began]);
  };
  CHECK(learned_agreement(schema, 60, boxer) > 0.98);
  CHECK(learned_agreement(schema, 60, boxer, {.graph = false}) < 0.8);
}

TEST_CASE("a clone is as late as its teacher, unless it is told his delay") {
  constexpr std::uint32_t delay = 3;
  const Schema schema = ok(Schema::make({{Sensor::number("light")}, {Actuator::button("press")}}));
  Values lights(delay);
  const Recording late =
      scripted(schema, 20, 200, [&](int step, Random& random, Situation& seen, Action& done) {
        lights.push_back(step % 8 == 0 ? between(random, -1, 1) : lights.back());
        seen.set("light", lights.back());
        done.set("press", lights[lights.size() - 1 - delay] > 0 ? 1 : 0);
      });
  const auto steps_to_press = [&](const LearnOptions& options) {
    Performer performer(ok(Policy::learn(late, options)));
    for (int step = 0; step < 16; ++step)
      performer.decide(Situation(schema).set("light", step < 8 ? -0.3F : -0.6F));
    std::uint32_t steps = 0;
    while (steps < 20 && !performer.decide(Situation(schema).set("light", 0.5F)).action.active("press"))
      ++steps;
    return steps;
  };
  CHECK(steps_to_press({}) == delay);
  CHECK(steps_to_press({.reaction_delay = delay}) == 0);
}

TEST_CASE("quality is the chance of agreeing with the teacher") {
  const Schema schema = ok(Schema::make({{Sensor::vector("at")}, {Actuator::button("go")}}));
  const Script unsure_in_the_middle = [](int, Random& random, Situation& seen, Action& done) {
    seen.set("at", {between(random, -1, 1), between(random, -1, 1)});
    done.set("go", seen["at"][0] + seen["at"][1] + 0.4 * random.normal() > 0 ? 1 : 0);
  };
  const Policy policy = ok(Policy::learn(scripted(schema, 200, 20, unsure_in_the_middle)));
  Performer performer(policy);
  Situation seen(schema);
  std::array<double, 5> surplus{};
  const Recording fresh = scripted(schema, 1, 4000, unsure_in_the_middle, 2);
  for (const Sample& sample : fresh.episodes[0].samples) {
    seen.assign(sample.situation);
    const Decision& decision = performer.decide(seen);
    surplus.at(static_cast<std::size_t>(decision.quality * 4.99F)) +=
        decision.quality - (decision.action.values() == sample.action ? 1.0 : 0.0);
  }
  double error = 0;
  for (const double bin : surplus) error += std::abs(bin) / 4000;
  CHECK(error < 0.04);
}
