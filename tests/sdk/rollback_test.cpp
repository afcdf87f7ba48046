#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "sdk/agent.hpp"
#include "tests/sdk/costs.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

namespace {

using Bytes = std::vector<std::byte>;

Schema ring(const std::string& sensor = "range") {
  return ok(Schema::make({{Sensor::number(sensor), Sensor::flag("rested")},
                          {Actuator::category("move", {"wait", "jab", "hook", "kick"}),
                           Actuator::button("shout").when("rested")}}));
}

Situation on(int tick) {
  static const Schema schema = ring();
  return Situation(schema).set("range", tick % 41 == 40 ? absent : 1).set("rested", tick % 7 < 4 ? 1 : 0);
}

/// Waits for a random time and then jabs, hooks and kicks. He shouts at random.
Policy boxer() {
  int move = 0;
  return ok(
      Policy::learn(scripted(ring(), 10, 200, [&](int step, Random& random, Situation& seen, Action& done) {
        seen = on(step % 35);
        move = move > 0 || random.chance(0.3) ? (move + 1) % 4 : 0;
        done.set("move", static_cast<float>(move));
        done.set("shout", seen["rested"][0] == 1 && random.chance(0.5) ? 1 : 0);
      })));
}

Values play(Agent& agent, int from, int ticks) {
  Values history;
  for (int tick = from; tick < from + ticks; ++tick) {
    const Decision& decision = agent.act(on(tick));
    history.insert(history.end(), {decision.action["move"][0], decision.action["shout"][0], decision.quality,
                                   agent.wants_demonstration() ? 1.0F : 0.0F});
  }
  return history;
}

Bytes saved(const Agent& agent) {
  Bytes bytes(agent.state_size());
  ok(agent.save_state(bytes));
  return bytes;
}

}  // namespace

TEST_CASE("a restored agent acts as the saved one did, from any tick") {
  const Policy policy = boxer();
  const Policy reloaded = ok(Policy::from_bytes(policy.to_bytes()));
  const Pace pace{.ticks_per_decision = 3};
  Agent agent(policy, {.pace = pace, .seed = 1});
  for (int tick = 0; tick < 90; ++tick) {
    CAPTURE(tick);
    const Bytes state = saved(agent);
    const Values first = play(agent, tick, 100);
    Agent other(policy, {.pace = pace, .seed = 2});
    REQUIRE(play(other, tick, 100) != first);
    Agent unused(reloaded, {.pace = pace, .seed = 3});
    for (Agent* restored : {&other, &unused}) {
      ok(restored->restore_state(state));
      REQUIRE(play(*restored, tick, 100) == first);
      REQUIRE(saved(*restored) == saved(agent));
    }
    ok(agent.restore_state(state));
    play(agent, tick, 1);
  }
}

TEST_CASE("saving and restoring allocate nothing") {
  Agent agent(boxer());
  play(agent, 0, GENERATE(0, 10, 41));
  Bytes state(agent.state_size());
  bool done = false;
  CHECK(costs_of([&] { done = agent.save_state(state) && agent.restore_state(state); }).allocations == 0);
  CHECK(done);
}

TEST_CASE("a state that is damaged, of the wrong size or of another schema is refused") {
  Agent agent{Policy(ring())};
  Bytes state = saved(agent);
  play(agent, 0, 5);
  const Bytes before = saved(agent);
  for (std::byte& byte : state) {
    byte ^= std::byte{4};
    CHECK_THAT(failure(agent.restore_state(state)), ContainsSubstring("damaged"));
    byte ^= std::byte{4};
  }
  CHECK_FALSE(agent.restore_state(Bytes(state.size())));
  CHECK_THAT(failure(agent.restore_state(saved(Agent(Policy(ring("gap")))))),
             ContainsSubstring("other sensors"));
  CHECK_THAT(failure(agent.restore_state({})), ContainsSubstring("bytes, not 0"));
  state.pop_back();
  CHECK_FALSE(agent.save_state(state));
  CHECK(saved(agent) == before);
}

TEST_CASE("teaching survives a rollback, which ends its episode") {
  MemorySink journal(ring());
  Agent agent(Policy(ring()), {.journal = &journal});
  const auto teach = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) ok(agent.watch(on(tick), Action(ring())));
  };
  teach(3);
  const Bytes state = saved(agent);
  teach(2);
  ok(agent.restore_state(state));
  teach(4);
  ok(agent.end_episode());
  for (const Recording& kept : {journal.recording, agent.policy().teaching()}) {
    REQUIRE(kept.episodes.size() == 2);
    CHECK(kept.episodes[0].samples.size() == 5);
    CHECK(kept.episodes[1].samples.size() == 4);
  }
  CHECK(journal.recording.episodes[0].ending == Ending::truncated);
}
