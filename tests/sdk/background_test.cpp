#include "core/background.hpp"

#include <deque>
#include <filesystem>
#include <latch>
#include <thread>

#include <catch2/generators/catch_generators.hpp>

#include "core/thread.hpp"
#include "learner/tail.hpp"
#include "recorder/journal.hpp"
#include "sdk/agent.hpp"
#include "tests/sdk/costs.hpp"
#include "tests/support/files.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;

namespace {

/// The options hold for as long as it lives.
struct Background {
  explicit Background(const BackgroundOptions& options) {
    stop_background();
    ok(set_background(options));
  }
  ~Background() { static_cast<void>(set_background({})); }
};

constexpr BackgroundOptions by_hand{.share = 1, .max_samples = 300, .host_runs_jobs = true};

const Schema& stove() {
  static const Schema schema =
      ok(Schema::make({{Sensor::number("heat")}, {Actuator::category("fan", {"off", "on", "alarm"})}}));
  return schema;
}

Situation heat_of(float heat) {
  return Situation(stove()).set("heat", heat);
}

Action fan(std::string_view setting) {
  return Action(stove()).choose("fan", setting);
}

void tend(Agent& agent, int ticks) {
  for (int tick = 0; tick < ticks; ++tick)
    ok(agent.watch(heat_of(static_cast<float>(tick % 40)), fan(tick % 40 > 20 ? "on" : "off")));
}

void wait_until(const auto& holds) {
  while (!holds()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void run_refit(Policy& policy) {
  wait_until([&] { return !run_background_job() && !policy.background_refit().pending(); });
}

std::ptrdiff_t threads_running() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

/// Work that ends only by being cancelled.
struct Endless {
  Endless() {
    job.prepare();
    job.request();
    wait_until([&] { return begun > 0; });
  }

  std::atomic<int> begun = 0;
  BackgroundJob job{[this] {
    for (++begun;; std::this_thread::yield()) cancellation_point();
  }};
};

}  // namespace

TEST_CASE("a thousand teaching agents and a hundred journals share two threads") {
  const Scratch folder;
  std::jthread([] {}).join();  // A sanitizer starts one of its own with the first.
  const std::ptrdiff_t before = threads_running();
  std::vector<std::unique_ptr<Journal>> journals;
  while (journals.size() < 100)
    journals.push_back(ok(Journal::open(folder / std::to_string(journals.size()), stove())));
  std::deque<Agent> agents;
  while (agents.size() < 1000)
    tend(agents.emplace_back(Policy(stove()), Agent::Options{.journal = journals[agents.size() % 100].get()}),
         20);
  CHECK(threads_running() - before <= 2);
  wait_until([&] { return agents[0].policy().fresh_count() == 0; });
}

TEST_CASE("a host that runs the jobs gets no thread, and no refits until it does") {
  const Background background(by_hand);
  const std::ptrdiff_t before = threads_running();
  Policy policy(stove());
  {
    Agent agent(policy);
    tend(agent, 100);
  }
  CHECK(threads_running() <= before);
  CHECK(policy.fresh_count() == 100);
  run_refit(policy);
  CHECK(policy.fresh_count() == 0);
  CHECK(set_background({.share = 0}).error().code == ErrorCode::invalid);
}

TEST_CASE("a job on the thread is interrupted by a pause, begins again, and ends when cancelled") {
  Endless endless;
  ok(set_background({.paused = true}));
  std::atomic<bool> freed = false;
  free_in_background(std::shared_ptr<const void>(&freed, [&](const void* /*flag*/) { freed = true; }));
  wait_until([&] { return freed.load(); });
  CHECK(endless.job.pending());
  CHECK(endless.begun == 1);
  ok(set_background({}));
  wait_until([&] { return endless.begun == 2; });
  endless.job.cancel();
  stop_background();
  CHECK_FALSE(endless.job.pending());
}

TEST_CASE("refits that are cancelled lose no samples") {
  const Background background(by_hand);
  Policy policy(stove());
  Agent agent(policy);
  tend(agent, 100);
  agent.cancel_learning();
  CHECK_FALSE(run_background_job());

  Policy::Refit refit = policy.begin_refit();
  const std::atomic<bool> cancelled = true;
  CHECK_FALSE(run_cancellable([&] { static_cast<void>(refit.compute({.threads = 1})); }, cancelled));
  CHECK_FALSE(policy.adopt(refit));
  tend(agent, 1);
  run_refit(policy);
  CHECK(policy.fit()->sample_count == 101);
}

TEST_CASE("destroying an agent and its policy neither waits for the thread nor frees the fit") {
  const auto ticks = GENERATE(std::optional<unsigned>(), std::optional<unsigned>(1000));
  Endless busy;
  std::optional<Agent> agent(std::in_place, ok(Policy::learn(scripted(everything(), 2, 20, do_everything))),
                             Agent::Options{.deterministic_ticks = ticks});
  Situation situation(everything());
  Action action(everything());
  Random random(1);
  for (int tick = 0; tick < 30; ++tick) {
    action.clear();
    do_everything(tick, random, situation, action);
    ok(agent->watch(situation, action));
  }
  const std::weak_ptr<const learner::Fit> fit = agent->policy().fit();
  agent.reset();
  CHECK_FALSE(fit.expired());
  busy.job.cancel();
  wait_until([&] { return fit.expired(); });
}

TEST_CASE("a shipped model is freed in the background too") {
  Endless busy;
  std::optional<Policy> policy =
      ok(ok(Policy::learn(scripted(everything(), 2, 20, do_everything))).shipped());
  const std::weak_ptr<const learner::Fit> model = policy->fit()->shipped;
  policy.reset();
  CHECK_FALSE(model.expired());
  busy.job.cancel();
  wait_until([&] { return model.expired(); });
}

TEST_CASE("background refits learn from a bounded part, and the policy keeps every sample") {
  const Background background(by_hand);
  MemorySink journal(stove());
  Policy policy(stove());
  Agent agent(policy, {.journal = &journal});
  for (int tick = 0; tick < 10; ++tick) ok(agent.watch(heat_of(90), fan("alarm")));
  for (int round = 0; round < 6; ++round) {
    tend(agent, 320);
    if (round % 2 == 0) ok(agent.end_episode());
    run_refit(policy);
    CHECK(policy.fit()->sample_count <= 300);
  }
  tend(agent, 5);
  if (GENERATE(false, true)) policy = ok(Policy::from_bytes(policy.to_bytes()));
  CHECK(policy.fit()->sample_count <= 300);
  CHECK(Agent(policy).act(heat_of(90)).action.category("fan") == "alarm");
  CHECK(policy.sample_count() == 1935);
  const Recording kept = policy.teaching();
  CHECK(std::ranges::equal(kept.episodes, journal.recording.episodes, {}, &Episode::samples,
                           &Episode::samples));

  SECTION("and finishing learns from them all") {
    ok(policy.refit());
    CHECK(policy.fit()->fingerprint == ok(Policy::learn(kept)).fit()->fingerprint);
    CHECK(policy.fit()->sample_count == 1935);
  }
  SECTION("and forgetting reaches those that were passed over") {
    Agent other(policy);
    CHECK(ok(other.forget({"live", "1"})) == 640);
    other.act(heat_of(1));
    run_refit(policy);
    CHECK_FALSE(policy.read().tail.changes_anything());
    CHECK(policy.fit()->sample_count <= 300);
    CHECK(policy.teaching().sample_count() == 1295);
  }
  SECTION("and a new spell joins none of the old") {
    Agent other(policy);
    tend(other, 1);
    CHECK(policy.teaching().episodes.size() == kept.episodes.size() + 1);
  }
}

TEST_CASE("an early correction still counts while thousands of samples wait for a fit") {
  const Background background(by_hand);
  Agent agent{Policy(stove())};
  tend(agent, 200);
  ok(agent.finish_learning());
  ok(agent.correct(heat_of(5), fan("alarm")));
  ok(agent.watch(heat_of(500), fan("alarm")));
  for (int tick = 0; tick < 5000; ++tick) ok(agent.watch(heat_of(30), fan("on")));
  for (int tick = 0; tick < 5000; ++tick) ok(agent.correct(heat_of(35), fan("off")));
  CHECK(agent.act(heat_of(500)).action.category("fan") == "alarm");
  CHECK(agent.act(heat_of(5)).action.category("fan") == "alarm");
  CHECK(agent.act(heat_of(35)).action.category("fan") == "off");
}

TEST_CASE("deterministic refits of a part are the same, whichever thread runs them") {
  const auto play = [](bool host_runs_jobs) {
    const Background background({.max_samples = 150, .host_runs_jobs = host_runs_jobs});
    Agent agent(Policy(stove()), {.deterministic_ticks = 30});
    tend(agent, 500);
    CHECK(agent.policy().fit()->sample_count <= 150);
    return agent.policy().to_bytes();
  };
  CHECK((play(false) == play(true)));
}

TEST_CASE("threads that finish learning at once share one fit") {
  const Background background(by_hand);
  Policy policy(stove());
  Agent agent(policy);
  tend(agent, 200);
  std::atomic<int> fits = 0;
  std::atomic<int> failures = 0;
  {
    std::latch ready(12);
    std::vector<std::jthread> threads;
    while (threads.size() < 12) {
      threads.emplace_back([&] {
        ready.arrive_and_wait();
        failures += policy.refit({1, [&](double done) { fits += done == 1 ? 1 : 0; }}) ? 0 : 1;
      });
    }
  }
  CHECK(failures == 0);
  CHECK(fits == 1);
  CHECK(policy.fresh_count() == 0);
}

TEST_CASE("past its share of a core, a job waits") {
  const Background background({.share = 1e-6, .host_runs_jobs = true});
  BackgroundJob job([] {
    const double until = thread_seconds() + 0.7;
    while (thread_seconds() < until) cancellation_point();
  });
  job.prepare();
  int runs = 0;
  for (job.request(); runs < 5 && run_background_job(); job.request()) ++runs;
  CHECK(runs <= 3);
  CHECK(job.pending());
  ok(set_background({.share = 1, .host_runs_jobs = true}));
  wait_until(run_background_job);
  CHECK_FALSE(job.pending());
}

TEST_CASE("an agent can record without learning") {
  MemorySink journal(stove());
  Agent agent(Policy(stove()), {.journal = &journal});
  tend(agent, 3);
  agent.set_learning(false);
  tend(agent, 50);
  CHECK(agent.policy().sample_count() == 3);
  CHECK(journal.recording.sample_count() == 53);
  agent.set_learning(true);
  tend(agent, 3);
  CHECK(agent.policy().teaching().episodes.size() == 2);
}

TEST_CASE("handles stand for names, allocate nothing, and are refused by another schema") {
  const SensorHandle heat = ok(stove().sensor_handle("heat"));
  const ActuatorHandle setting = ok(stove().actuator_handle("fan"));
  Situation situation(ok(Schema::make(stove().spec())));
  Action action(stove());
  CHECK(costs_of([&] { situation.set(heat, 7), action.set(setting, 2); }).allocations == 0);
  CHECK(situation["heat"][0] == 7);
  CHECK(action.category(setting) == "alarm");
  CHECK(failure(stove().sensor_handle("cold")) == "sensor 'cold' is not in the schema");

  const Status foreign = situation.set(ok(everything().sensor_handle("me")), 1).check();
  CHECK(failure(foreign) == "sensor handle was not made for this schema");
  CHECK(foreign.error().code == ErrorCode::bad_situation);
  CHECK(action.set(ActuatorHandle{}, 1).check(heat_of(1)).error().code == ErrorCode::bad_action);
}
