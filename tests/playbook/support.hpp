#pragma once

#include <algorithm>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "engine/play/written.hpp"
#include "playbook/editing/editor.hpp"
#include "playbook/editing/library.hpp"
#include "tests/engine/drill.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {

using Catch::Matchers::ContainsSubstring;

inline constexpr Vec2 spot{40, 25};

/// A point that is given in yards from the ball.
inline Vec2 yards(double x, double y) {
  return (spot + Vec2(x, y)) * metres_per_yard;
}

inline Play play_with(std::vector<Assignment> players) {
  return {.collisions = false, .referee = false, .ball = {.at = spot}, .players = std::move(players)};
}

inline WrittenRule wait(double seconds) {
  return {"wait", {{"seconds", seconds}}};
}

/// Along the corners, as a hand would draw it.
inline Polyline freehand(const Polyline& corners, double tremor = 0.08) {
  Random random(3);
  Polyline stroke = resampled(corners, 120);
  for (Vec2& point : stroke) point += tremor * Vec2{random.uniform(-1, 1), random.uniform(-1, 1)};
  return stroke;
}

inline void check_near(const Polyline& line, const Polyline& expected, double margin) {
  REQUIRE(line.size() == expected.size());
  for (std::size_t index = 0; index < line.size(); ++index) {
    INFO("point " << index << ": " << line[index].x << ", " << line[index].y);
    CHECK(glm::distance(line[index], expected[index]) < margin);
  }
}

inline std::vector<std::string> types_of(const Assignment& player) {
  std::vector<std::string> types;
  types.reserve(player.steps.size());
  for (const WrittenStep& step : player.steps) types.push_back(leader_of(step).type);
  return types;
}

/// The most that anyone, or the ball, is apart in the two, up to the tick.
inline double furthest_apart(const Rehearsal& a, const Rehearsal& b, std::size_t until) {
  REQUIRE(until <= std::min(a.last_tick(), b.last_tick()));
  double most = 0;
  for (std::size_t tick = 0; tick <= until; ++tick) {
    most = std::max(most, glm::distance(a.ball(tick).position, b.ball(tick).position));
    for (PlayerId id = 0; id < a.play().players.size(); ++id) {
      most = std::max(most, glm::distance(a.pose(id, tick).position, b.pose(id, tick).position));
    }
  }
  return most;
}

inline Play shipped(const std::string& name) {
  return open_play(project_file("examples/plays/" + name + ".play.json"));
}

inline std::vector<std::string> events_in(const Rehearsal& run) {
  std::vector<std::string> names;
  for (const Event& event : run.events())
    names.push_back(event.name + " " + run.play().players[*event.player].name);
  return names;
}

}  // namespace understudy::test
