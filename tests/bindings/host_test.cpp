// The C library in a host that gives it memory, forks, unloads it and exits.
#include <atomic>
#include <thread>

#include <catch2/catch_test_macros.hpp>
#include <dlfcn.h>
#include <sys/wait.h>
#include <understudy.h>
#include <unistd.h>

#include "recorder/journal.hpp"
#include "sdk/batch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;

namespace {

#define CALL(function) reinterpret_cast<decltype(&(function))>(dlsym(library, #function))

/// A copy of the library that nothing has called yet.
struct Guest {
  Guest() {
    std::filesystem::copy_file(UNDERSTUDY_LIBRARY, file);
    load();
  }

  void load() {
    library = dlopen(file.c_str(), RTLD_NOW);
    REQUIRE(library != nullptr);
  }

  void start(const std::string& journal_file) {
    const us_sensor heat{.name = "heat"};
    const us_actuator fan{.name = "fan", .kind = US_BUTTON};
    const us_schema schema{&heat, 1, &fan, 1};
    us_agent_options options{};
    REQUIRE(CALL(us_policy_create)(&schema, &policy) == US_OK);
    REQUIRE(CALL(us_journal_open)(journal_file.c_str(), policy, &options.journal) == US_OK);
    REQUIRE(CALL(us_agent_create)(policy, &options, &agent) == US_OK);
  }

  /// Returns the last tick's status.
  us_status teach(int ticks) const {
    us_status status = US_OK;
    for (int tick = 0; tick < ticks; ++tick) {
      const auto heat = static_cast<float>(tick % 40);
      const float fan = heat > 20 ? 1 : 0;
      CALL(us_sense)(agent, "heat", &heat, 1);
      CALL(us_show)(agent, "fan", &fan, 1);
      status = CALL(us_watch)(agent);
    }
    return status;
  }

  std::size_t recorded() const { return ok(read_journal(journal)).recording.sample_count(); }

  Scratch folder;
  std::string file = folder / "guest.so";
  std::string journal = folder / "a.journal";
  void* library = nullptr;
  us_policy policy{};
  us_agent agent{};
};

/// Whether `work` holds in a child process, which then exits as a program does.
bool holds_in_child(const std::function<bool()>& work) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    std::exit(work() ? 0 : 1);
  }
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

TEST_CASE_METHOD(Guest, "unloading in the middle of a refit keeps every sample, and gives all memory back") {
  std::atomic<long> blocks = 0;
  const us_allocator counting{[](std::size_t size, void* count) {
                                ++*static_cast<std::atomic<long>*>(count);
                                return std::malloc(size);
                              },
                              [](void* memory, void* count) {
                                --*static_cast<std::atomic<long>*>(count);
                                std::free(memory);
                              },
                              &blocks};
  REQUIRE(CALL(us_set_allocator)(&counting) == US_OK);
  start(journal);
  CHECK(CALL(us_set_allocator)(&counting) == US_REFUSED);
  REQUIRE(teach(2000) == US_OK);
  CHECK(blocks > 2000);
  REQUIRE(dlclose(library) == 0);
  CHECK(dlopen(file.c_str(), RTLD_NOW | RTLD_NOLOAD) == nullptr);
  CHECK(blocks == 0);
  CHECK(recorded() == 2000);

  load();
  CHECK(teach(1) == US_STALE_HANDLE);
  start(journal);
  REQUIRE(teach(10) == US_OK);
  CHECK(CALL(us_shutdown)() == US_OK);
  CHECK(teach(1) == US_STALE_HANDLE);
  CHECK(recorded() == 2010);
}

TEST_CASE_METHOD(Guest, "an allocator that runs dry at any moment gives errors") {
  std::atomic<long> left = 0;
  const us_allocator scarce{[](std::size_t size, void* count) {
                              return --*static_cast<std::atomic<long>*>(count) < 0 ? nullptr
                                                                                   : std::malloc(size);
                            },
                            [](void* memory, void* /*count*/) { std::free(memory); }, &left};
  REQUIRE(CALL(us_set_allocator)(&scarce) == US_OK);
  for (long allowed = 0; allowed < 3000; allowed += 1 + allowed / 8) {
    left = std::numeric_limits<long>::max();
    start(journal);
    left = allowed;
    teach(300);
    CHECK(CALL(us_finish_learning)(agent) == US_FAILED);
    CHECK(CALL(us_error_code)() == US_ERROR_SYSTEM);
    CHECK(CALL(us_shutdown)() == US_OK);
  }
  CHECK(recorded() > 0);
}

TEST_CASE_METHOD(Guest, "the child of a fork learns on, and is refused its parent's journal") {
  start(journal);
  for (int round = 1; round <= 5; ++round) {
    REQUIRE(teach(200) == US_OK);
    CHECK(holds_in_child([&] {
      std::size_t count = 0;
      return teach(100) == US_REFUSED && CALL(us_error_code)() == US_ERROR_IN_USE &&
             CALL(us_finish_learning)(agent) == US_OK &&
             CALL(us_policy_sample_count)(policy, &count) == US_OK && count == 200U * round + 100;
    }));
  }
  CHECK(CALL(us_shutdown)() == US_OK);
  CHECK(recorded() == 1000);
}

TEST_CASE_METHOD(Guest, "a program that exits with live handles loses no sample") {
  CHECK(holds_in_child([&] {
    start(journal);
    return teach(500) == US_OK;
  }));
  CHECK(recorded() == 500);
}

TEST_CASE("a batch and background refits work in the child of a fork") {
  const Schema schema = ok(Schema::make({{Sensor::number("heat")}, {Actuator::button("fan")}}));
  const Situation hot = Situation(schema).set("heat", 1);
  const Policy policy(schema);
  std::deque<Agent> crowd;
  std::vector<Agent*> agents;
  while (agents.size() < 32) agents.push_back(&crowd.emplace_back(policy));
  std::optional<Batch> batch(2);
  ok(agents[0]->watch(hot, Action(schema)));
  const auto learns_and_acts = [&] {
    for (int tick = 1; tick < 20; ++tick) static_cast<void>(agents[0]->watch(hot, Action(schema)));
    while (policy.fresh_count() > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const bool acted = static_cast<bool>(batch->act(agents, std::vector(agents.size(), hot)));
    batch.reset();
    return acted;
  };
  CHECK(holds_in_child(learns_and_acts));
}
