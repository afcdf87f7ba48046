#include <catch2/generators/catch_generators.hpp>

#include "engine/engine.hpp"
#include "tests/engine/drill.hpp"

namespace understudy::test {
namespace {

Assignment built(Assignment player, double weight, double strength) {
  player.weight = weight;
  player.strength = strength;
  return player;
}

/// How far a receiver gets on a go route.
double yards_after(double seconds, std::optional<double> forty = {}, std::string level = {}) {
  const Assignment receiver{.name = "X", .role = "WR", .forty = forty, .steps = {{route({{100, 0}})}}};
  World world = stage({.level = std::move(level), .referee = false, .players = {receiver}});
  run_for(game_named("football"), world, seconds);
  return world.players[0].position.x / metres_per_yard;
}

TEST_CASE("a receiver runs a go route as tracked ones do, and his 40-yard time and his level change that") {
  // The 10th and 90th percentiles of 174 tracked ones.
  for (const auto& [seconds, low, high] : {std::tuple(1.0, 1.6, 3.3), {2.0, 6.9, 10.4}, {3.5, 15.9, 23.6}}) {
    CHECK(yards_after(seconds) > low);
    CHECK(yards_after(seconds) < high);
  }
  CHECK(yards_after(3.5, 4.3) > yards_after(3.5) + 1);
  CHECK(yards_after(3.5, {}, "high-school") < yards_after(3.5) - 2);
  CHECK(yards_after(3.5, {}, "youth") < yards_after(3.5, {}, "high-school") - 2);
  CHECK(yards_after(3.5, 4.5, "youth") == yards_after(3.5));
  CHECK_THROWS(yards_after(1, {}, "varsity"));
}

TEST_CASE("a player arrives by braking at twice his acceleration") {
  // Braking takes u^2 / 4a = 5 yd and u / 2a = 1 s, so it begins at 25 yd, after 2 + 15 / 10 = 3.5 s.
  Drill drill({runner("A", 0, {}, {{route({{30, 0}})}})});
  CHECK(drill.until(3.46).speed() == about(10));
  CHECK(drill.until(4).speed() == about(5, 0.2));
  CHECK(drill.until(4.52).speed() == about(0));
  CHECK(drill.at().x == about(30, 0.1));
}

TEST_CASE("the sharper a turn, the more a player slows for it") {
  // Top speed times ((1 + cos turn) / 2)^2, less what he loses in the cut itself.
  const auto [leg, most] =
      GENERATE(table<Vec2, double>({{{40, 0}, 10}, {{30, 30}, 7.29}, {{0, 40}, 2.5}, {{-30, 30}, 0.21}}));
  Drill drill({runner("A", 0, {}, {{route({{30, 0}, Vec2(30, 0) + leg})}})});
  double slowest = drill.until(2).speed();
  double widest = 0;
  while (drill.world.time < 6) {
    slowest = std::min(slowest, drill.tick().speed());
    const Vec2 past = drill.at() - Vec2(30, 0);
    widest = std::max(widest, (past.x * leg.y - past.y * leg.x) / glm::length(leg));
  }
  CHECK(slowest <= most + 0.3);
  CHECK(slowest > most - 2.5);
  CHECK(widest < 1.5);
}

TEST_CASE("fast players collide elastically, by mass and strength") {
  // A runs at 10 yd/s into B. With B's share s of their mass x strength, A leaves at 10 - 20 s and B at 20 (1
  // - s).
  const auto [weight, strength, share] =
      GENERATE(table<double, double, double>({{200, 50, 0.5}, {300, 50, 0.6}, {300, 100, 0.75}}));
  Drill drill({built(runner("A", 0, {}, {{route({{60, 0}})}}), 200, 50),
               built(runner("B", 1, {20, 0}), weight, strength)},
              true);
  while (drill.speed(1) == 0 && drill.world.time < 4) drill.tick();
  CHECK(drill.velocity(0).x == about(10 - 20 * share));
  CHECK(drill.velocity(1).x == about(20 * (1 - share)));
}

TEST_CASE("slow players step around each other") {
  Drill drill({runner("A", 0, {}, {{route({{8, 0}}, 2)}}), runner("B", 1, {4, 0})}, true);
  CHECK(drill.least_gap_until(7) > 0.74);
  CHECK(drill.at(0).x == about(8, 0.3));
  CHECK(glm::distance(drill.at(1), {4, 0}) < 0.05);
}

TEST_CASE("nobody collides when the play turns it off, or with a player on a track") {
  const bool on_track = GENERATE(false, true);
  const WrittenRule stand{"track", {{"positions", Path{{20, 0}, {20, 0}}}, {"frame_rate", 0.1}}};
  Drill drill({runner("A", 0, {}, {{route({{60, 0}})}}), runner("B", 1, {20, 0})}, on_track);
  if (on_track)
    drill = Drill({runner("A", 0, {}, {{route({{60, 0}})}}), runner("B", 1, {20, 0}, {{stand}})}, true);
  CHECK(drill.until(5).at(0).x == about(40));
  CHECK(drill.at(1).x == about(20, 1e-9));
}

TEST_CASE("an acceleration is applied as given, up to a stated top speed or a human limit") {
  Assignment untimed = runner("B", 1, {0, 9});
  untimed.forty.reset();
  Drill drill({runner("A", 0, {}), untimed});
  const std::vector<Intent> intents(2, {.acceleration = Vec2(8, 0)});
  const auto push_for_a_second = [&] {
    for (int tick = 0; tick < 50; ++tick) apply_intents(game_named("football"), drill.world, intents);
  };
  push_for_a_second();
  CHECK(drill.world.players[0].position.x == about(4, 1e-9));
  push_for_a_second();
  CHECK(drill.speed(0) == about(10));
  CHECK(drill.world.players[1].velocity.x == about(12.5));
}

}  // namespace
}  // namespace understudy::test
