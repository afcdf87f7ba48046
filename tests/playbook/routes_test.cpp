#include "playbook/editing/routes.hpp"

#include "engine/play/stage.hpp"
#include "games/football/tracked.hpp"
#include "playbook/editing/segments.hpp"
#include "tests/playbook/support.hpp"

namespace understudy::test {
namespace {

using Types = std::vector<std::string>;

double cost_of(const Polyline& points, const std::vector<std::size_t>& corners, double penalty) {
  double cost = 0;
  for (std::size_t end = 1; end < corners.size(); ++end) {
    cost += penalty;
    for (std::size_t index = corners[end - 1]; index < corners[end]; ++index) {
      cost += std::pow(distance_to_segment(points[index], points[corners[end - 1]], points[corners[end]]), 2);
    }
  }
  return cost;
}

/// Up 10 and in 10, then he blocks.
Rehearsal dig() {
  return Rehearsal(
      play_with({runner("X", 0, {0, 0}, {{route({{10, 0}, {10, 10}}, 7)}, {against("block", "CB")}}),
                 runner("CB", 1, {20, 0})}));
}

Polyline redrawn(const Polyline& corners) {
  const Rehearsal after(with_route(dig(), {0}, freehand(corners)));
  CHECK(types_of(after.play().players[0]) == Types{"route", "block"});
  CHECK(*setting_of<double>(after.play().players[0].steps[0][0], "speed") == 7);
  return courses_of(after, 0)[0];
}

}  // namespace

TEST_CASE("segmentation equals a brute-force optimum") {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    Polyline points{{0, 0}};
    for (std::size_t more = 1 + random.below(9); more > 0; --more) {
      points.push_back(points.back() + Vec2{random.uniform(-0.5, 1), random.uniform(-1, 1)});
    }
    const double penalty = random.uniform(0.01, 2);
    double least = INFINITY;
    for (unsigned chosen = 0; chosen < 1U << (points.size() - 2); ++chosen) {
      std::vector<std::size_t> corners{0};
      for (std::size_t index = 1; index + 1 < points.size(); ++index) {
        if (((chosen >> (index - 1)) & 1U) != 0) corners.push_back(index);
      }
      corners.push_back(points.size() - 1);
      least = std::min(least, cost_of(points, corners, penalty));
    }
    CHECK(cost_of(points, best_corners(points, penalty), penalty) == about(least, 1e-9));
  }
}

TEST_CASE("a shaky hand's routes come out as their corners") {
  const std::vector<Polyline> routes{{{0, 0}, {30, 0}},
                                     {{0, 0}, {3, 0}, {12, -9}},
                                     {{0, 0}, {12, 0}, {9.5, 0.5}},
                                     {{0, 0}, {8, 0}, {8, 6}, {25, 6}}};
  for (const Polyline& corners : routes) check_near(cleaned(freehand(corners, 0.15)), corners, 0.7);
  CHECK(cleaned(Polyline(5, Vec2(1, 2))) == Polyline{{1, 2}});
}

TEST_CASE("a stroke splices into a route in four ways") {
  SECTION("from him to somewhere new, it replaces it") {
    check_near(redrawn({yards(0, 0), yards(6, -6)}), {yards(0, 0), yards(6, -6)}, 0.3);
  }
  SECTION("from the route, it keeps the start") {
    check_near(redrawn({yards(5, 0.4), yards(12, -7)}), {yards(0, 0), yards(5, 0), yards(12, -7)}, 0.3);
  }
  SECTION("onto the route, it keeps the end") {
    check_near(redrawn({yards(0, 0), yards(10.3, 6)}), {yards(0, 0), yards(10, 6), yards(10, 10)}, 0.3);
  }
  SECTION("from and onto the route, it keeps both") {
    check_near(redrawn({yards(4, 0), yards(10, 6)}), {yards(0, 0), yards(4, 0), yards(10, 6), yards(10, 10)},
               0.3);
  }
  SECTION("from its end, it goes on") {
    check_near(redrawn({yards(10, 10), yards(18, 10)}),
               {yards(0, 0), yards(10, 0), yards(10, 10), yards(18, 10)}, 0.3);
  }
}

TEST_CASE("a stroke splices across a series of routes") {
  const Rehearsal before(
      play_with({runner("X", 0, {0, 0}, {{route({{8, 0}})}, {wait(1)}, {route({{0, 8}, {6, 8}})}})}));
  const Rehearsal after(with_route(before, {0}, freehand({yards(3, 0), yards(8, 5)})));
  CHECK(types_of(after.play().players[0]) == Types{"route"});
  check_near(courses_of(after, 0)[0], {yards(0, 0), yards(3, 0), yards(8, 5), yards(8, 8), yards(14, 8)},
             0.3);
}

TEST_CASE("dragging a corner moves it alone") {
  const Rehearsal after(with_corner(dig(), 0, 0, 1, yards(7, -1)));
  check_near(courses_of(after, 0)[0], {yards(0, 0), yards(7, -1), yards(10, 10)}, 0.002);
}

TEST_CASE("a tracked play opens as tracks, and an edited one is a route from that point") {
  const Tracking tracked =
      football::track(stage(play_with({runner("X", 0, {0, 0}, {{wait(0.5)}, {route({{20, 0}})}}),
                                       runner("CB", 1, {3, 2}, {{against("cover", "X")}})})),
                      5);
  const Rehearsal opened(football::play_of(tracked));
  for (std::size_t frame = 0; frame < tracked.frames; ++frame) {
    for (const PlayerId id : {0, 1}) {
      CHECK(glm::distance(opened.pose(id, 5 * frame).position, tracked.players[id].at(frame)) <
            0.01 * metres_per_yard);
    }
  }

  const Rehearsal edited(with_route(opened, {0}, freehand({yards(8, 0), yards(14, 8)})));
  CHECK(types_of(edited.play().players[0]) == Types{"track", "route"});
  const std::size_t leaves = *edited.start_of(0, 1);
  CHECK(glm::distance(edited.pose(0, leaves).position, yards(8, 0)) < 0.6);
  CHECK(furthest_apart(opened, edited, leaves) == 0);
  CHECK(glm::distance(edited.pose(0, edited.last_tick()).position, yards(14, 8)) < 0.5);

  SECTION("drawn from the player, he still leaves when he did") {
    const Rehearsal redone(with_route(opened, {0}, freehand({yards(0, 0), yards(5, -8)})));
    CHECK(redone.time_of(*redone.start_of(0, 1)) == about(0.8, 0.2));
  }
}

}  // namespace understudy::test
