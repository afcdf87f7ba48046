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
  const Policy tuned = ok(Policy::from_bytes(randomly_tuned(clone).to_bytes()));
  Agent agent(tuned);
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
