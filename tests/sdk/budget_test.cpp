#include <catch2/matchers/catch_matchers_string.hpp>

#include "learner/tail.hpp"
#include "sdk/batch.hpp"
#include "tests/sdk/costs.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

namespace {

Policy taught(int episodes = 20) {
  return ok(Policy::learn(scripted(everything(), episodes, 20, do_everything)));
}

struct Moments {
  explicit Moments(int count, std::uint64_t seed = 2) {
    const Recording met = scripted(everything(), 1, count, do_everything, seed);
    for (const Sample& sample : met.episodes[0].samples) {
      situations.emplace_back(met.schema).assign(sample.situation);
      actions.emplace_back(met.schema).assign(sample.action);
    }
  }

  void teach(Agent& agent) const {
    for (std::size_t at = 0; at < actions.size(); ++at) ok(agent.watch(situations[at], actions[at]));
  }

  std::vector<Situation> situations;
  std::vector<Action> actions;
};

struct Crowd {
  Crowd(const Policy& policy, std::size_t count) {
    while (agents.size() < count)
      agents.push_back(&owned.emplace_back(policy, Agent::Options{{.ticks_per_decision = 2}, agents.size()}));
  }

  std::deque<Agent> owned;
  std::vector<Agent*> agents;
};

void check_free(const Costs& costs) {
  CHECK(costs.allocations == 0);
  CHECK(costs.frees == 0);
  CHECK(costs.locks == 0);
}

}  // namespace

TEST_CASE("two hundred agents act on one copy of a policy, with no allocation and no lock") {
  const Policy policy = taught();
  const auto cost_of_a_crowd = [](const Policy& shared) {
    return costs_of([&] { Crowd(shared, 200); }).bytes;
  };
  CHECK(cost_of_a_crowd(policy) == cost_of_a_crowd(Policy(everything())));

  const Crowd crowd(policy, 200);
  const Moments moments(220);
  Batch batch;
  int failures = 0;
  check_free(costs_of([&] {
    for (std::size_t tick = 0; tick < 20; ++tick)
      failures += batch.act(crowd.agents, std::span(moments.situations).subspan(tick, 200)) ? 0 : 1;
  }));
  CHECK(failures == 0);
  for (std::size_t index = 0; index < 200; ++index) {
    ok(crowd.agents[index]->decision().action.check(moments.situations[19 + index]));
    REQUIRE(crowd.agents[index]->policy().fit() == policy.fit());
  }
}

TEST_CASE("acting stays free while it starts a fit, searches fresh samples and takes the fit up") {
  const Policy policy = taught();
  Agent teacher(policy);
  Agent other(policy);
  const Moments moments(50);
  const Costs teaching = costs_of([&] { moments.teach(teacher); });
  REQUIRE((teaching.allocations > 0) == costs_are_counted);
  REQUIRE((teaching.locks > 0) == costs_are_counted);
  REQUIRE(policy.fresh_count() == 50);
  const Costs acting = costs_of([&] {
    for (bool fitted = false; !fitted;) {
      fitted = policy.fresh_count() == 0;
      for (const Situation& situation : moments.situations) {
        teacher.act(situation);
        other.act(situation);
      }
    }
  });
  CHECK(acting.allocations == 0);
  CHECK(acting.locks == 0);
  // The teacher lets go of its last sample, but never of a fit.
  CHECK(acting.frees < 10);
}

TEST_CASE("a batch decides the same on any number of threads") {
  const Policy policy = taught();
  const Moments moments(120);
  const Crowd alone(policy, 100);
  const Crowd together(policy, 100);
  Batch batch(3);
  for (std::size_t tick = 0; tick < 20; ++tick) {
    const auto situations = std::span(moments.situations).subspan(tick, 100);
    check_free(costs_of([&] { static_cast<void>(batch.act(together.agents, situations)); }));
    for (std::size_t index = 0; index < situations.size(); ++index) {
      const Decision& expected = alone.agents[index]->act(situations[index]);
      REQUIRE(same_values(together.agents[index]->decision().action.values(), expected.action.values()));
      REQUIRE(together.agents[index]->decision().quality == expected.quality);
    }
  }
}

TEST_CASE("a batch names the agent that failed, and the others act") {
  const Crowd crowd(taught(5), 3);
  Moments moments(3);
  moments.situations[1].set("armed", absent);
  Batch batch;
  CHECK(failure(batch.act(crowd.agents, moments.situations)) == "agent 1: sensor 'armed' has no value");
  CHECK(crowd.agents[2]->decision().quality > 0);
  CHECK_THAT(failure(batch.act(crowd.agents, {})), ContainsSubstring("as many situations"));
  CHECK_THAT(failure(batch.act(std::vector<Agent*>(3), moments.situations)), ContainsSubstring("null"));
}

TEST_CASE("a reading stays as it was, and holds up no teaching") {
  const Policy policy = taught(5);
  Agent agent(policy);
  Moments(3).teach(agent);
  const Policy::Reading before = policy.read();
  Moments(40).teach(agent);
  ok(agent.finish_learning());
  CHECK(policy.read().fit.sample_count == 143);
  CHECK(before.fit.sample_count == 100);
  CHECK(before.tail.entries.size() == 3);
}

TEST_CASE("a policy and its snapshot are taught apart") {
  const Policy policy = taught(5);
  Agent agent(policy);
  Moments(3).teach(agent);
  Agent copy(policy.snapshot());
  const Moments own(2, 3);
  const Moments others(2, 4);
  own.teach(agent);
  others.teach(copy);
  const auto last_of = [](const Agent& pupil) {
    return pupil.policy().teaching().episodes.back().samples.back();
  };
  CHECK(same_values(last_of(agent).situation, own.situations[1].values()));
  CHECK(same_values(last_of(copy).situation, others.situations[1].values()));
  CHECK(policy.sample_count() == 105);
}
