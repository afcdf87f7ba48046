#include <catch2/generators/catch_generators.hpp>

#include "tests/engine/drill.hpp"

namespace understudy::test {
namespace {

TEST_CASE("route is run at its own speed, but never above the player's") {
  // 4 yd/s takes 0.8 s and 1.6 yd to reach; 2.2 s more make 10.4 yd. Flat out it is 10 + 10.
  Drill drill({runner("A", 0, {}, {{route({{50, 0}}, 4)}}), runner("B", 0, {}, {{route({{50, 0}}, 15)}})});
  CHECK(drill.until(3).at(0).x == about(10.4));
  CHECK(drill.at(1).x == about(20));
}

TEST_CASE("route is measured from where it begins, and ends at its last point") {
  Drill drill({runner("A", 0, {1, 2},
                      {{route({{0, 0}, {5, 0}, {5, 0}, {5, 5}})}, {route({{-3, 0}})}, {route({{0, 0}})}})});
  CHECK(glm::distance(drill.until(8).at(), {3, 7}) < 0.3);
  CHECK(drill.rule() == "none");
}

TEST_CASE("wait holds a player for its time or until its event") {
  Drill drill({runner("A", 0, {}, {{{"wait", {{"seconds", 1.5}}}}, {route({{50, 0}})}})});
  CHECK(drill.until(1.5).at().x == 0);
  CHECK(drill.until(2.5).at().x == about(2.5, 1e-6));  // at^2 / 2

  drill = Drill(Play{.cues = {{"snap", 0.4}},
                     .players = {runner("A", 0, {}, {{{"wait", {{"until", "snap"}}}}, {route({{50, 0}})}})}},
                1);
  CHECK(drill.until(1.4).at().x == about(2.5, 1e-6));
}

TEST_CASE("pursue runs down a target at full speed") {
  // The 30 yd take 2 s for the first 10, then 2 s more.
  Drill drill({runner("A", 1, {30, 0}, {{against("pursue", "B")}}), runner("B", 0, {})});
  CHECK(drill.until(4).gap() == about(0));
  CHECK(drill.speed() == about(10));
}

TEST_CASE("pursue cuts off a runner whom chasing would never catch") {
  // Both have the same legs, so they can only meet as far from each one's start: 25 yd, at (25, 0).
  Drill drill(
      {runner("A", 1, {25, 20}, {{against("pursue", "B")}}), runner("B", 0, {}, {{route({{90, 0}})}})});
  CHECK(drill.least_gap_until(4) < 1);
}

TEST_CASE("cover keeps its vertical distance on the side of the player's own goal") {
  const double distance = GENERATE(0.5, 3.0, 8.0);
  Drill drill({runner("A", 1, {5, 3}, {{against("cover", "B", {{"distance", distance}})}}),
               runner("B", 0, {}, {{route({{60, 20}}, 6)}}),
               runner("C", 0, {}, {{against("cover", "D", {{"distance", distance}})}}),
               runner("D", 1, {4, 4})});
  drill.until(6);
  CHECK(drill.at(0).x - drill.at(1).x == about(distance));
  CHECK(drill.at(0).y == about(drill.at(1).y));
  CHECK(drill.at(2).x == about(4 - distance));
  CHECK(drill.speed(2) == about(0));
}

TEST_CASE("cover gives up its cushion no faster than its closing speed") {
  // 1 yd/s takes 0.2 s and 0.1 yd to reach; 2.8 s more make 2.9 yd.
  Drill drill({runner("A", 1, {9, 0}, {{against("cover", "B", {{"closing", 1.0}})}}), runner("B", 0, {})});
  CHECK(drill.until(3).at().x == about(9 - 2.9));
}

TEST_CASE("leverage sets the horizontal distance, inside or outside, on either side of the centre") {
  const auto [side, lane, expected] = GENERATE(table<std::string, double, double>(
      {{"inside", 10, 8}, {"outside", 10, 12}, {"inside", -10, -8}, {"outside", -10, -12}}));
  Drill drill(
      {runner("A", 1, {5, lane},
              {{against("leverage", "B", {{"side", side}, {"distance", 2.0}}), against("cover", "B")}}),
       runner("B", 0, {0, lane}, {{route({{60, 0}}, 6)}})});
  CHECK(drill.until(5).at().y == about(expected));
  CHECK(drill.at(0).x - drill.at(1).x == about(1.5));
  CHECK(drill.rule() == "cover");
}

TEST_CASE("inside leverage ignores a move outside, and gives ground to a move inside") {
  Drill drill({runner("A", 1, {0, 10}, {{against("shadow", "B"), against("leverage", "B")}}),
               runner("B", 0, {0, 12}, {{route({{0, 4}}, 3)}, {route({{0, -11}}, 3)}})});
  CHECK(drill.until(2.5).at().y == about(10, 1e-9));
  CHECK(drill.until(8).at().y == about(4, 0.2));
}

TEST_CASE("shadow keeps level with its target on one axis only") {
  Drill drill({runner("A", 1, {5, 9}, {{against("shadow", "B")}}), runner("B", 0, {}, {{route({{12, -6}})}}),
               runner("C", 1, {5, 9}, {{against("shadow", "B", {{"match", "width"}})}})});
  CHECK(glm::distance(drill.until(6).at(0), {12, 9}) < 0.1);
  CHECK(glm::distance(drill.at(2), {5, -6}) < 0.1);
}

TEST_CASE("avoid bends a route around its target, and the route still ends") {
  const double distance = GENERATE(1.0, 3.0);
  Drill drill({runner("A", 0, {}, {{route({{30, 0}}), against("avoid", "B", {{"distance", distance}})}}),
               runner("B", 1, {15, 0})});
  CHECK(drill.least_gap_until(7) == about(distance, 0.25));
  CHECK(glm::distance(drill.at(), {30, 0}) < 0.5);
}

TEST_CASE("avoid alone backs away only as far as it must") {
  Drill drill({runner("A", 0, {}, {{against("avoid", "B", {{"distance", 3.0}})}}),
               runner("B", 1, {6, 0}, {{route({{-8, 0}}, 2)}})});
  CHECK(drill.until(1).at().x == 0);
  CHECK(drill.until(7).at().x == about(-5, 0.2));
}

Drill pass_rush(double blockers_strength, decltype(WrittenRule::settings) settings = {}) {
  Assignment blocker = runner("A", 0, {}, {{against("block", "B", std::move(settings))}, {route({{0, 20}})}});
  blocker.strength = blockers_strength;
  Assignment rusher = runner("B", 1, {2, 0}, {{route({{-40, 0}})}});
  rusher.strength = 75;
  return Drill({blocker, rusher}, true);
}

TEST_CASE("a defender who covers with a lag is left behind at the break, and then recovers") {
  const auto widest_miss = [](double lag) {
    Drill drill({runner("A", 1, {1.5, 0}, {{against("cover", "B", {{"lag", lag}})}}),
                 runner("B", 0, {}, {{route({{10, 0}, {10, 30}}, 6)}})});
    double widest = 0;
    while (drill.world.time < 6) {
      drill.tick();
      widest = std::max(widest, drill.at(1).y - drill.at(0).y);
    }
    CHECK(drill.gap() == about(1.5, 0.15));
    return widest;
  };
  CHECK(widest_miss(0) < 0.6);
  CHECK(widest_miss(0.3) > 1);
}

TEST_CASE("block stalls an equal, and the stronger man drives the other") {
  // The pair moves at 2.5 m/s = 2.73 yd/s times (a - b) / (a + b).
  const auto [strength, speed] = GENERATE(table<double, double>({{75, 0}, {100, 0.39}, {50, -0.55}}));
  Drill drill = pass_rush(strength, {{"seconds", 9.0}});
  CHECK(drill.until(3).velocity(1).x == about(speed, 0.02));
  CHECK(drill.at(1).x > drill.at(0).x);
}

TEST_CASE("block lets go after its time") {
  Drill drill = pass_rush(75, {{"seconds", 1.5}});
  CHECK(drill.until(1.5).rule() == "block");
  CHECK(drill.at(1).x > 0.5);
  CHECK(drill.tick().rule() == "route");
  CHECK(drill.until(5).at(1).x < -10);
}

TEST_CASE("block's angle turns the boundary") {
  Drill drill({runner("A", 0, {}, {{against("block", "B", {{"angle", 270.0}})}}), runner("B", 1, {4, 0})});
  CHECK(drill.until(3).at().x == about(4));
  CHECK(drill.at().y < -0.5);
}

TEST_CASE("track is at its points on time, however fast that is, and hands over at speed") {
  const WrittenRule track{"track", {{"positions", Path{{0, 0}, {30, 0}, {30, 4}}}, {"frame_rate", 1.0}}};
  Drill drill({runner("A", 0, {}, {{track}, {route({{0, 50}})}})});
  CHECK(drill.until(0.5).at().x == about(15, 1e-9));
  CHECK(drill.until(2).at().y == about(4, 1e-9));
  CHECK(drill.until(3).speed() == about(4 + 5));
}

}  // namespace
}  // namespace understudy::test
