#include "recorder/recorder.hpp"

#include <algorithm>

#include <catch2/generators/catch_generators_range.hpp>

#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;

namespace {

Schema jumper() {
  return ok(Schema::make(
      {{Sensor::number("tick"), Sensor::flag("near")},
       {Actuator::button("jump"), Actuator::number("steer"), Actuator::button("kick").when("near")}}));
}

Situation at(int tick, bool near = false) {
  return Situation(jumper()).set("tick", static_cast<float>(tick)).set("near", near ? 1 : 0);
}

}  // namespace

TEST_CASE("a tick of less than no time is refused by name") {
  MemorySink sink(jumper());
  const Status first = Recorder(sink, {.tick_seconds = -1}).tick(at(0), Action(jumper()));
  REQUIRE_FALSE(first);
  CHECK(first.error().message.starts_with("tick_seconds"));
}

TEST_CASE("a one-tick tap is recorded exactly once, with the situation that prompted it") {
  const int phase = GENERATE(range(0, 5));
  const char* actuator = GENERATE("jump", "steer");
  MemorySink sink(jumper());
  {
    Recorder recorder(sink, {.ticks_per_decision = 5});
    for (int tick = 0; tick < 20; ++tick)
      ok(recorder.tick(at(tick), Action(jumper()).set(actuator, tick == 5 + phase ? 1 : 0)));
  }
  std::vector<Sample> taps = sink.recording.episodes.at(0).samples;
  CHECK(taps.size() == (phase == 0 ? 4 : 5));
  std::erase_if(taps, [](const Sample& sample) { return sample.action == jumper().rest_action(); });
  REQUIRE(taps.size() == 1);
  CHECK(taps[0].situation == at(5 + phase).values());
}

TEST_CASE("a decision is sampled the moment that its actuator becomes available") {
  MemorySink sink(jumper());
  Recorder recorder(sink, {.ticks_per_decision = 10});
  for (int tick = 0; tick < 10; ++tick) ok(recorder.tick(at(tick, tick == 3 || tick == 4), Action(jumper())));
  ok(recorder.end_episode());
  REQUIRE(sink.recording.sample_count() == 2);
  CHECK(sink.recording.episodes[0].samples[1].situation == at(3, true).values());
}

TEST_CASE("samples say who drove, and sum the rewards between them") {
  MemorySink sink(jumper());
  Recorder recorder(sink, {.tick_seconds = 0.5, .ticks_per_decision = 4});
  for (int tick = 0; tick < 8; ++tick) {
    ok(recorder.tick(at(tick), Action(jumper()),
                     {.driver = tick < 3 ? DrivenBy::policy : DrivenBy::teacher, .reward = 1}));
  }
  ok(recorder.end_episode());
  const Values rest = jumper().rest_action();
  CHECK(sink.recording.episodes.at(0).samples ==
        std::vector<Sample>{{0, at(0).values(), rest, DrivenBy::policy, false, 3},
                            {1.5, at(3).values(), rest, DrivenBy::teacher, false, 1},
                            {2, at(4).values(), rest, DrivenBy::teacher, false, 4}});
}

TEST_CASE("a bad tick is refused and the recording goes on") {
  MemorySink sink(jumper());
  Recorder recorder(sink);
  ok(recorder.tick(at(0), Action(jumper())));
  CHECK_FALSE(recorder.tick(at(1).set("tick", absent), Action(jumper())));
  CHECK_FALSE(recorder.tick(Situation(everything()), Action(jumper())));
  ok(recorder.tick(at(2), Action(jumper())));
  ok(recorder.end_episode());
  CHECK(sink.recording.sample_count() == 2);
}
