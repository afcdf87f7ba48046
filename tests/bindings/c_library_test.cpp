#include <csignal>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <sys/resource.h>
#include <understudy.h>

#include "recorder/journal.hpp"
#include "sdk/agent.hpp"
#include "tests/support/files.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

namespace {

thread_local std::size_t allocations = 0;

void sense(us_agent agent, const Schema& schema, ValueView situation) {
  for (const Sensor& sensor : schema.sensors()) {
    if (sensor.kind != Kind::entities) {
      us_sense(agent, sensor.name.c_str(), sensor.in(situation).data(), sensor.size);
      continue;
    }
    const EntityRows rows = schema.rows(sensor, situation);
    for (std::size_t row = 0; row < rows.size(); ++row)
      us_sense_entity(agent, sensor.name.c_str(), rows[row].data(), rows.row_size);
  }
}

/// One policy, in C++ and in the C library.
struct Twins {
  Twins() {
    const std::string bytes = policy.to_bytes();
    REQUIRE(us_policy_from_bytes(bytes.data(), bytes.size(), &shipped) == US_OK);
  }

  us_agent agent(const us_agent_options& options) const {
    us_agent made;
    REQUIRE(us_agent_create(shipped, &options, &made) == US_OK);
    return made;
  }

  /// Leaves the action in `decided`, and returns the quality.
  float act(us_agent agent, const Sample& sample) {
    float quality = 0;
    sense(agent, schema, sample.situation);
    us_act(agent, &quality);
    for (const Actuator& actuator : schema.actuators())
      us_action(agent, actuator.name.c_str(), &decided[actuator.offset], actuator.size);
    return quality;
  }

  Schema schema = everything();
  Policy policy = ok(Policy::learn(scripted(schema, 20, 20, do_everything)));
  us_policy shipped{};
  Values decided = schema.rest_action();
};

/// No file may grow past this size while it lives.
struct FullDisk {
  explicit FullDisk(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full{bytes, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &full);
  }
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual); }
  rlimit usual{};
};

}  // namespace

// The library has its own operator new, so its allocations are counted here.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __libc_malloc(std::size_t);
extern "C" void* malloc(std::size_t size) noexcept {
  ++allocations;
  return __libc_malloc(size);
}

TEST_CASE_METHOD(Twins,
                 "live, reloaded and through the C library, one seed gives the same 10,000 decisions") {
  Agent live(policy, {.seed = 7});
  Agent reloaded(ok(Policy::from_bytes(policy.to_bytes())), {.seed = 7});
  const us_agent through_c = agent({.seed = 7});
  Situation situation(schema);
  int same = 0;
  for (const Episode& episode : scripted(schema, 500, 20, do_everything, 2).episodes) {
    for (const Sample& sample : episode.samples) {
      situation.assign(sample.situation);
      const Decision& first = live.act(situation);
      const Decision& second = reloaded.act(situation);
      same += first.status && act(through_c, sample) == first.quality && second.quality == first.quality &&
              same_values(first.action.values(), decided) && same_values(second.action.values(), decided);
    }
  }
  CHECK(same == 10'000);
}

TEST_CASE_METHOD(Twins, "acting and rolling back through the C library allocate nothing") {
  const std::vector<Sample> met = scripted(schema, 1, 100, do_everything, 2).episodes[0].samples;
  const std::size_t at_first = allocations;
  const us_agent actor = agent({.seed = 1, .ticks_per_decision = 3});
  REQUIRE(allocations > at_first);
  for (int round = 0; round < 2; ++round) {
    for (const Sample& sample : met) act(actor, sample), act(actor, sample);
  }
  std::size_t size = 0;
  us_state_size(actor, &size);
  std::vector<char> state(size);
  std::array<double, 2> sums{};

  const std::size_t before = allocations;
  us_save_state(actor, state.data(), size);
  for (double& sum : sums) {
    for (const Sample& sample : met) sum = sum * 1.01 + act(actor, sample);
    us_restore_state(actor, state.data(), size);
  }
  CHECK(allocations == before);
  CHECK(sums[0] > 0);
  CHECK(sums[0] == sums[1]);
  CHECK(us_restore_state(actor, state.data(), size - 1) == US_REFUSED);
}

TEST_CASE("conforming keeps a tuning if the sensors are the same, and otherwise may not save over it") {
  const Scratch folder;
  const std::string file = folder.write("a.policy", contents(project_file("tests/stored/version-2.policy")));
  const std::array<us_sensor, 2> sensors{{{.name = "mile"}, {.name = "rain", .optional = 1}}};
  const us_actuator pedal{.name = "pedal", .kind = US_CATEGORY, .categories = "brake|go"};
  const auto save_as = [&](const us_schema& schema) {
    us_policy loaded;
    us_policy conformed;
    REQUIRE(us_policy_load(file.c_str(), &loaded) == US_OK);
    REQUIRE(us_policy_conform(loaded, &schema, &conformed) == US_OK);
    return us_policy_save(conformed, file.c_str());
  };
  CHECK(save_as({sensors.data(), 2, &pedal, 1}) == US_REFUSED);
  CHECK_THAT(us_message(), ContainsSubstring("a tuned policy"));
  CHECK(save_as({.sensors = sensors.data(),
                 .sensor_count = 1,
                 .actuators = &pedal,
                 .actuator_count = 1,
                 .max_samples = 500}) == US_OK);
  const Policy saved = ok(Policy::load(file));
  CHECK(saved.options().max_samples == 500);
  CHECK(saved.tuning());
}

TEST_CASE_METHOD(Twins, "on a full disk the agent says so and plays on, and earlier files survive") {
  const Scratch folder;
  const std::string saved = (folder / "a.policy").string();
  const std::string journalled = (folder / "a.journal").string();
  const std::vector<Sample> met = scripted(schema, 1, 100, do_everything, 2).episodes[0].samples;
  us_journal journal;
  REQUIRE(us_policy_save(shipped, saved.c_str()) == US_OK);
  REQUIRE(us_journal_open(journalled.c_str(), shipped, &journal) == US_OK);
  const us_agent actor = agent({.journal = journal});
  for (const Sample& sample : met) act(actor, sample);
  REQUIRE(us_journal_sync(journal) == US_OK);
  const std::string whole = contents(saved);

  std::array<us_status, 3> statuses{};
  float quality = 0;
  {
    const FullDisk full(100);
    statuses[0] = us_policy_save(shipped, saved.c_str());
    for (const Sample& sample : met) act(actor, sample);
    statuses[1] = us_journal_sync(journal);
    sense(actor, schema, met[0].situation);
    statuses[2] = us_act(actor, &quality);
  }
  CHECK(statuses == std::array{US_REFUSED, US_REFUSED, US_REFUSED});
  CHECK_THAT(us_message(), ContainsSubstring("a.journal: cannot write"));
  CHECK(quality > 0);
  CHECK(contents(saved) == whole);
  CHECK(ok(read_journal(journalled)).recording.sample_count() >= met.size() - 1);
}
