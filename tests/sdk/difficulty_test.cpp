#include <catch2/generators/catch_generators.hpp>

#include "learner/fit.hpp"
#include "learner/tuning/tuning.hpp"
#include "sdk/agent.hpp"
#include "tests/sdk/costs.hpp"
#include "tests/support/files.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;

namespace {

/// Its network has random weights, which sway decisions as well as trained ones would.
Policy randomly_tuned(const Policy& policy) {
  using learner::Matrix;
  Random random(1);
  const auto scattered = [&](std::size_t rows, std::size_t columns) {
    Matrix matrix(rows, columns);
    for (float& weight : matrix.values()) weight = between(random, -0.5, 0.5);
    return matrix;
  };
  const learner::Fit& fit = *policy.fit();
  const std::size_t features = fit.layout().size();
  auto tuning = std::make_shared<Tuning>();
  for (const Actuator& actuator : policy.schema().actuators()) {
    Tuning::Part part{Tuning::slots_for(fit.skills[tuning->parts.size()]),
                      {Values(features),
                       Values(features, 0.3F),
                       Values(learner::traits_of(fit.layout(), actuator), 0.3F),
                       Values(learner::amounts_of(actuator), 1),
                       {{scattered(features, 32), Values(32)}}}};
    part.network.output_biases.resize(part.slots.size() * part.network.outputs_a_slot());
    part.network.outputs = scattered(part.network.output_biases.size(), 32);
    tuning->parts.push_back(part);
  }
  return policy.with_tuning(tuning);
}

}  // namespace

TEST_CASE("turning the dial allocates nothing, gives valid actions, and is rolled back") {
  const Policy clone = ok(Policy::learn(scripted(everything(), 20, 20, do_everything)));
  const bool tuned = GENERATE(false, true);
  Agent agent(tuned ? ok(Policy::from_bytes(randomly_tuned(clone).to_bytes())) : clone);
  Agent plain(clone);
  std::vector<std::byte> state(agent.state_size());
  ok(agent.save_state(state));
  Situation situation(everything());
  int changed = 0;
  const Recording met = scripted(everything(), 1, 200, do_everything, 2);
  for (const Sample& sample : met.episodes[0].samples) {
    situation.assign(sample.situation);
    const Costs costs = costs_of([&] {
      static_cast<void>(agent.set_difficulty(adaptive_difficulty(sample.situation[0] - 5)));
      agent.act(situation);
    });
    REQUIRE(costs.allocations + costs.locks == 0);
    ok(agent.decision().action.check(situation));
    changed += same_values(agent.decision().action.values(), plain.act(situation).action.values()) ? 0 : 1;
  }
  CHECK(changed > 100);
  REQUIRE(agent.difficulty() != 0);
  ok(agent.restore_state(state));
  CHECK(agent.difficulty() == 0);
}

TEST_CASE("a tuning that does not fit its policy is refused on loading") {
  const Policy tuned = randomly_tuned(ok(Policy::learn(scripted(everything(), 5, 10, do_everything))));
  auto broken = std::make_shared<Tuning>(*tuned.tuning());
  broken->parts[0].slots.emplace_back();
  CHECK_FALSE(Policy::from_bytes(tuned.with_tuning(broken).to_bytes()));
}

TEST_CASE("a tuning keeps whether it has reflexes when it is saved and shipped, and a stored one has none") {
  const Policy tuned = randomly_tuned(ok(Policy::learn(scripted(everything(), 5, 10, do_everything))));
  const Policy stored = ok(Policy::load(project_file("tests/stored/version-2.policy")));
  for (const auto& [policy, reflexes] : {std::pair(tuned, true), {stored, false}}) {
    CHECK(ok(Policy::from_bytes(policy.to_bytes())).tuning()->reflexes == reflexes);
    const Policy shipped = ok(Policy::from_bytes(ok(policy.shipped()).to_bytes()));
    CHECK(shipped.is_shipped());
    CHECK(shipped.tuning()->reflexes == reflexes);
  }
}

TEST_CASE("a clone waits about as long as its teacher did, and the dial makes it slower or quicker") {
  // Once he is near, he strikes after a random wait.
  const Schema schema = ok(Schema::make({.sensors = {Sensor::flag("near"), Sensor::flag("free")},
                                         .actuators = {Actuator::button("strike").when("free")}}));
  const auto mean_wait = [&](const auto& strikes) {
    Situation situation(schema);
    int waited = 0;
    constexpr int bouts = 600;
    for (int bout = 0; bout < bouts; ++bout) {
      for (int step = 0; step < 3; ++step) strikes(situation.set("near", 0).set("free", step > 0 ? 1 : 0));
      for (int step = 0; step < 50 && !strikes(situation.set("near", 1)); ++step) ++waited;
    }
    return static_cast<double>(waited) / bouts;
  };
  const Pace pace{.tick_seconds = 0.1};
  Agent pupil{Policy(schema), {.pace = pace}};
  Random random(1);
  const double teachers = mean_wait([&](const Situation& situation) {
    const bool strike = situation["near"][0] != 0 && random.chance(0.35);
    ok(pupil.watch(situation, Action(schema).set("strike", strike ? 1 : 0)));
    return strike;
  });
  ok(pupil.finish_learning());
  std::vector<double> waits;
  for (const float difficulty : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F}) {
    Agent clone(pupil.policy(), {.pace = pace});
    ok(clone.set_difficulty(difficulty));
    waits.push_back(
        mean_wait([&](const Situation& seen) { return clone.act(seen).action["strike"][0] != 0; }));
  }
  CAPTURE(teachers, waits);
  CHECK(std::ranges::is_sorted(waits, std::greater{}));
  CHECK(waits[2] > 0.6 * teachers);
  CHECK(waits[2] < 1.4 * teachers);
  CHECK(waits[0] > 3 * waits[4]);
}
