#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "engine/controls.hpp"
#include "engine/game.hpp"

namespace understudy {
namespace {

/// Play is stopped until one time, and over at another.
struct Timetable final : Controls {
  Timetable(double begins, double ends) : begins(begins), ends(ends) {}

  std::optional<long> period(const World& world) const override {
    return world.time < begins ? std::nullopt : Controls::period(world);
  }
  bool over(const World& world) const override { return world.time >= ends; }
  void interpret(const Input&, const World&, PlayerId, Action&) const override {}

  double begins, ends;
};

/// One player, who decides once a second.
struct Idle final : Game {
  explicit Idle(const Controls& hands)
      : Game({.name = "idle", .tick_seconds = 1, .artist = default_game().artist(), .controls = hands}) {}

  World start(const std::string&, std::uint64_t) const override {
    World world;
    world.players.resize(1);
    world.orders.resize(1);
    return world;
  }
  void advance(World&, std::span<const Intent>) const override {}
  const Schema& schema() const override {
    static const Schema schema = *Schema::make({{Sensor::number("time")}, {Actuator::button("go")}});
    return schema;
  }
  void sense(const World& world, PlayerId, Situation& situation) const override {
    situation.set("time", static_cast<float>(world.time));
  }
  Intent intent_of(const Action&, const World&, PlayerId) const override { return {}; }
  void fill_action(const Intent&, const World&, PlayerId, Action& action) const override { action.clear(); }
  std::vector<std::string> rewards(int) const override { return {}; }
  void earnings(const World&, int, Values&) const override {}
};

Recording a_minute_of(const Timetable& timetable) {
  const Idle game(timetable);
  MemorySink sink(game.schema());
  game.record({.minutes = 1}, sink, {});
  return sink.recording;
}

TEST_CASE("A lesson waits for play to begin") {
  const Recording recording = a_minute_of({10, 30});
  REQUIRE(recording.episodes.size() == 2);
  CHECK(recording.episodes[0].samples.front().time == 10);
  CHECK(recording.sample_count() == 40);
  CHECK(a_minute_of({1000, 2000}).episodes.empty());
  CHECK_THROWS_WITH(a_minute_of({0, 0}), Catch::Matchers::ContainsSubstring("nothing to record"));
}

}  // namespace
}  // namespace understudy
