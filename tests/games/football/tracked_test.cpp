#include "games/football/tracked.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "engine/engine.hpp"
#include "engine/rules/cover.hpp"

namespace understudy::football {
namespace {

using Catch::Approx;

/// Two namesakes who speed up towards each other and pass through, with the snap on frame 2.
Tracking crossing() {
  Tracking play{.frames = 60, .events = {{2, "snap"}, {9, "pass_forward"}}, .id = "7"};
  play.players = {{.name = "Lee", .role = "WR", .team = 0, .id = "1"},
                  {.name = "Lee", .role = "DB", .team = 1, .id = "2", .mass = 88}};
  for (int frame = 0; frame < 60; ++frame) {
    const double run = 0.005 * frame * frame;
    play.players[0].trail.add(frame, {Vec2(30 + run, 20), 0});
    play.players[1].trail.add(frame, {Vec2(33 - run, 20.1), 0});
    play.ball.add(frame, {31 - run, 24, 1});
  }
  return play;
}

void run_frame(World& world) {
  for (int tick = 0; tick < 5; ++tick) step(game_named("football"), world);
}

TEST_CASE("a tracked world is exact on frames, and its velocities tell nothing of the future") {
  const Tracking play = crossing();
  World world = world_of(play, 0);
  CHECK(world.players[0].velocity == Vec2{});
  for (std::size_t frame = 1; frame < play.frames; ++frame) {
    run_frame(world);
    REQUIRE(game_named("football").decides(world, 0));
    for (const PlayerId id : {0, 1}) {
      const TrackedPlayer& real = play.players[id];
      REQUIRE(world.players[id].position == real.at(frame));
      REQUIRE(world.players[id].velocity == (real.at(frame) - real.at(frame - 1)) * 10.0);
    }
    REQUIRE(world.ball.position == play.ball.at(frame));
    REQUIRE(world.ball.velocity == (play.ball.at(frame) - play.ball.at(frame - 1)) * 10.0);
    REQUIRE(world.time_of("snap").has_value() == (frame >= 2));
    REQUIRE(world.players[0].lineup == play.players[0].at(frame >= 2 ? 2 : 0));
  }
  CHECK(world.time_of("pass_forward").value() == Approx(0.9));
}

TEST_CASE("a tracked world can begin at the snap or after it") {
  const Tracking play = crossing();
  for (const std::size_t first : {2, 5}) {
    const World world = world_of(play, first);
    CHECK(world.time_of("snap").value() == Approx(first == 2 ? 0 : -0.3));
    CHECK(world.players[1].position == play.players[1].at(first));
    CHECK(world.players[1].lineup == play.players[1].at(2));
    CHECK(world.ball.lineup == Vec2(play.ball.at(2)));
    CHECK(world.players[1].mass == 88);
  }
  CHECK_THROWS(world_of(play, 60));
}

TEST_CASE("a rule can take a tracked player's place, and tell namesakes apart") {
  World world = world_of(crossing(), 2);
  CHECK(world.players[1].name == "Lee 2");
  world.orders[1] = Orders::of(std::make_unique<CoverRule>("Lee", 2));
  for (int frame = 0; frame < 40; ++frame) run_frame(world);
  CHECK(world.players[1].position.x - world.players[0].position.x == Approx(2).margin(0.05));
}

}  // namespace
}  // namespace understudy::football
