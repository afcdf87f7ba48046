#include "sdk/agent.hpp"

#include <atomic>
#include <thread>

#include <catch2/generators/catch_generators.hpp>

#include "learner/fit.hpp"
#include "learner/inspect.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;

namespace {

Schema road() {
  return ok(Schema::make({{Sensor::number("mile"), Sensor::number("weather")},
                          {Actuator::category("do", {"cruise", "brake", "honk"})}}));
}

Situation at(float mile, float weather = 0.5F) {
  static const Schema schema = road();
  return Situation(schema).set("mile", mile).set("weather", weather);
}

Action doing(std::string_view what) {
  return Action(road()).choose("do", what);
}

/// Fifty drives down a road of 100 steps, braking in the last third.
Recording drives() {
  return scripted(road(), 50, 100, [](int step, Random& random, Situation& seen, Action& done) {
    seen = at(static_cast<float>(step) + between(random, -0.5, 0.5),
              step == 0 ? between(random, 0, 1) : seen["weather"][0]);
    done = doing(step < 67 ? "cruise" : "brake");
  });
}

}  // namespace

TEST_CASE("an untaught agent rests, says so, and uses the first thing that it is shown") {
  Agent agent{Policy(road())};
  for (int tick = 0; tick < 3; ++tick) CHECK(agent.act(at(1)).quality == 0);
  CHECK(agent.wants_demonstration());
  ok(agent.watch(at(1), doing("honk")));
  CHECK(agent.act(at(1)).action.category("do") == "honk");
  CHECK_FALSE(agent.wants_demonstration());
  ok(agent.finish_learning());
  CHECK(agent.act(at(1)).action.category("do") == "honk");
}

TEST_CASE("one response to a new situation counts at the next decision, but one slip does not") {
  Agent agent(ok(Policy::learn(drives())));
  REQUIRE(agent.act(at(-30)).action.category("do") == "cruise");
  ok(agent.watch(at(-30), doing("honk")));
  ok(agent.watch(at(50), doing("honk")));
  CHECK(agent.act(at(-30)).action.category("do") == "honk");
  CHECK(agent.act(at(50)).action.category("do") == "cruise");
}

TEST_CASE("a two-second correction beats a habit shown fifty times, there and nowhere else", "[long]") {
  Agent agent(ok(Policy::learn(drives())));
  for (int step = 20; step < 40; ++step) ok(agent.correct(at(static_cast<float>(step)), doing("honk")));
  if (GENERATE(false, true)) ok(agent.finish_learning());
  const Policy policy =
      GENERATE(false, true) ? ok(Policy::from_bytes(agent.policy().to_bytes())) : agent.policy();
  Performer performer(policy);
  for (int step = 0; step < 100; ++step) {
    CAPTURE(step);
    const std::string_view done =
        performer.decide(at(static_cast<float>(step) + 0.2F, 0.3F)).action.category("do");
    if (step >= 20 && step < 40) CHECK(done == "honk");
    if (step < 13 || (step > 46 && step < 66)) CHECK(done == "cruise");
    if (step > 67) CHECK(done == "brake");
  }
}

TEST_CASE("an agent forgets at once, and refits while it plays on", "[long]") {
  Agent agent(ok(Policy::learn(drives())), {.deterministic_ticks = 3});
  for (int step = 20; step < 40; ++step) ok(agent.correct(at(static_cast<float>(step)), doing("honk")));
  const bool fitted = GENERATE(false, true);
  if (fitted) ok(agent.finish_learning());
  REQUIRE(agent.act(at(30)).action.category("do") == "honk");

  CHECK(ok(agent.forget({"live"})) == 20);
  CHECK(agent.policy().sample_count() == 5000);
  if (!fitted) CHECK(agent.act(at(30)).action.category("do") == "cruise");
  for (int tick = 0; tick < 10; ++tick) ok(agent.act(at(30)).status);
  CHECK(agent.act(at(30)).action.category("do") == "cruise");
  CHECK((agent.policy().to_bytes() == ok(Policy::learn(drives())).to_bytes()));
}

TEST_CASE("a bad situation gets the rest action and a reason") {
  Agent agent(ok(Policy::learn(drives())));
  REQUIRE(agent.act(at(90)).action.category("do") == "brake");
  const Decision& decision = agent.act(at(absent));
  CHECK(failure(decision.status) == "sensor 'mile' has no value");
  CHECK(decision.action.category("do") == "cruise");
  CHECK(agent.act(at(90)).status);
}

TEST_CASE("the journal says who drove, and the policy learns only from the teacher") {
  MemorySink journal(road());
  Agent agent(Policy(road()), {.pace = {.ticks_per_decision = 2}, .journal = &journal});
  for (int tick = 0; tick < 4; ++tick) ok(agent.watch(at(1), doing("brake")));
  for (int tick = 0; tick < 4; ++tick) ok(agent.act(at(1)).status);
  for (int tick = 0; tick < 2; ++tick) ok(agent.correct(at(1), doing("honk")));
  ok(agent.end_episode());

  std::string drivers;
  for (const Sample& sample : journal.recording.episodes.at(0).samples)
    drivers += sample.correction ? 'c' : sample.driver == DrivenBy::teacher ? 't' : 'p';
  CHECK(drivers == "ttppc");
  CHECK(agent.policy().sample_count() == 3);
  CHECK(ok(Policy::learn(journal.recording)).read().fit.sources.size() == 3);
}

TEST_CASE("three respawns make four episodes, and no edge joins them") {
  MemorySink journal(road());
  Agent agent(Policy(road()), {.journal = &journal});
  for (int life = 0; life < 4; ++life) {
    for (int tick = 0; tick < 50; ++tick)
      ok(agent.watch(at(static_cast<float>(life)), doing(life % 2 == 0 ? "brake" : "honk")));
    ok(agent.end_episode());
  }
  ok(agent.finish_learning());
  CHECK(journal.recording.episodes.size() == 4);
  CHECK(agent.policy().teaching().episodes.size() == 4);

  const Policy::Reading reading = agent.policy().read();
  const auto& nodes = reading.fit.skills[0].graph.nodes;
  REQUIRE(nodes.size() == 4);
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    REQUIRE(nodes[node].edges.size() == 2);
    for (const auto& edge : nodes[node].edges)
      CHECK(edge.successor == (edge.count == 1 ? learner::nowhere : node));
  }
}

TEST_CASE("deterministic agents make the same decisions on the same ticks") {
  const auto play = [](bool dawdle) {
    Agent agent(Policy(road()), {.seed = 7, .deterministic_ticks = 25});
    Random random(1);
    Values history;
    for (int tick = 0; tick < 600; ++tick) {
      const Situation seen = at(between(random, 0, 100), between(random, 0, 1));
      if (dawdle && tick % 10 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(3));
      if (tick / 30 % 2 == 0) {
        ok(agent.watch(seen, doing(seen["mile"][0] > 50 ? "brake" : "honk")));
        continue;
      }
      const Decision& decision = agent.act(seen);
      history.insert(history.end(), {decision.action["do"][0], decision.quality});
    }
    CHECK(agent.policy().fresh_count() < 100);
    return history;
  };
  CHECK(play(false) == play(true));
}

TEST_CASE("agents on other threads keep acting while one teaches") {
  const Policy policy = ok(Policy::learn(drives()));
  std::atomic<int> wrong = 0;
  {
    const std::jthread other([&](const std::stop_token& stop) {
      Agent agent(policy);
      while (!stop.stop_requested()) wrong += agent.act(at(90)).action.category("do") == "brake" ? 0 : 1;
    });
    Agent teacher(policy);
    for (int tick = 0; tick < 1000; ++tick)
      ok(teacher.watch(at(static_cast<float>(-50 - tick % 10)), doing("honk")));
    ok(teacher.finish_learning());
  }
  CHECK(wrong == 0);
  CHECK(policy.sample_count() == 6000);
  CHECK(policy.fresh_count() == 0);
}
