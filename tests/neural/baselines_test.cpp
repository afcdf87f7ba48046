#include "neural/baselines.hpp"

#include "learner/score/matrix.hpp"
#include "tests/neural/range.hpp"

using namespace understudy;
using namespace understudy::test;

TEST_CASE("a cloning network learns every kind of actuator") {
  Cloned<Driver> network =
      ok(clone_with_network(scripted(everything(), 30, 40, do_everything), {.units = 64, .rates = {3e-3}}));
  const Recording fresh = scripted(everything(), 1, 300, do_everything, 2);
  Situation situation(everything());
  std::map<std::string, int> agreed;
  for (const Sample& sample : fresh.episodes[0].samples) {
    situation.assign(sample.situation);
    const Decision& decision = network->decide(situation);
    ok(decision.action.check(situation));
    for (const Actuator& actuator : fresh.schema.actuators()) {
      const float tolerance = actuator.kind == Kind::point ? 2 : 0.3F;
      agreed[actuator.name] +=
          learner::agree(decision.action[actuator.name], actuator.in(sample.action), tolerance) ? 1 : 0;
    }
  }
  for (const auto& [actuator, count] : agreed) {
    CAPTURE(actuator);
    CHECK(count > 225);
  }
  CHECK_FALSE(network->decide(Situation(Range::schema())).status);
}

TEST_CASE("a cloning network sees a list that gives the learner no features") {
  const Schema schema = ok(Schema::make(
      {{Sensor::entities("lanes", {Sensor::number("clearance")}, 0)}, {Actuator::button("pass")}}));
  const Recording taught = scripted(schema, 10, 50, [](int, Random& random, Situation& seen, Action& done) {
    const float clearance = between(random, -1, 1);
    seen.clear();
    seen.add("lanes", {clearance});
    done.set("pass", clearance > 0 ? 1 : 0);
  });
  Cloned<Driver> network = ok(clone_with_network(taught, {.units = 32, .rates = {3e-3}}));
  CHECK(network->decide(Situation(schema).add("lanes", {0.6F})).action.active("pass"));
  CHECK_FALSE(network->decide(Situation(schema).add("lanes", {-0.6F})).action.active("pass"));
}

TEST_CASE("PPO from scratch finds what no teacher showed") {
  TuneOptions options{.goals = {{"hit", 1}, {"reach", 0.3F}},
                      .decisions = 40'000,
                      .regimen = {.decisions_a_round = 1500, .lanes = 2, .rate = 3e-3, .trust = 0}};
  FromScratch trained = ok(train_from_scratch(Range::taught(5), make_range, options));
  Situation situation(Range::schema());
  for (const float length : {2.0F, 8.0F}) {
    const Action& action = trained.driver->decide(situation.set("wind", 0.5F).set("length", length)).action;
    CHECK(action.category("side") == "up");
    CHECK(std::abs(action["power"][0] - length) < 1);
  }
}
