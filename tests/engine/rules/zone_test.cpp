#include "tests/engine/drill.hpp"

namespace understudy::test {
namespace {

Assignment dropping(Vec2 at, Vec2 landmark, decltype(WrittenRule::settings) settings = {}) {
  settings["path"] = Path{landmark - at};
  return runner("Zone", 1, at, {{{"zone", std::move(settings)}}});
}

TEST_CASE("a zone defender drops to his landmark at his pace, and ignores those outside his zone") {
  Drill drill({dropping({4, 0}, {12, 6}, {{"speed", 4.0}}), runner("X", 0, {0, 20}, {{route({{12, 0}})}})});
  CHECK(drill.until(1.5).speed() == about(4));
  CHECK(glm::distance(drill.until(5).at(), {12, 6}) < 0.1);
}

TEST_CASE("a zone defender matches a receiver who crosses his zone, and lets him go at its edge") {
  Drill drill({dropping({8, 0}, {8, 0}), runner("X", 0, {6, -20}, {{route({{0, 45}}, 4)}})});
  CHECK(drill.until(2).at() == Vec2(8, 0));
  CHECK(drill.until(4.6).at().y < -1);
  CHECK(drill.until(6).at().y > 1);
  CHECK(drill.gap() < 3);
  CHECK(glm::distance(drill.until(12).at(), {8, 0}) < 0.1);
}

TEST_CASE("a zone defender splits two threats") {
  Drill drill({dropping({8, 3}, {8, 0}), runner("X", 0, {7, -4}), runner("Z", 0, {7, 4})});
  CHECK(glm::distance(drill.until(4).at(), {9, 0}) < 0.1);
}

TEST_CASE("a deep zone lets nobody past, and a short one does") {
  const Assignment streak = runner("X", 0, {0, 2}, {{route({{90, 0}})}});
  Drill deep({dropping({9, 0}, {17, 0}), streak});
  while (deep.world.time < 6) REQUIRE(deep.tick().at(0).x > deep.at(1).x);
  Drill shallow({dropping({5, 0}, {8, 0}), streak});
  CHECK(shallow.until(6).at().x == about(8, 0.5));
}

TEST_CASE("a zone defender breaks on the throw after his reaction time") {
  const auto ground_made_up = [](double reaction) {
    Drill drill(
        Play{.ball = {.at = {30, 26}, .carriers = {"QB"}},
             .players = {dropping({20, 0}, {20, 0}, {{"reaction", reaction}}), runner("X", 0, {20, 15}),
                         runner("QB", 0, {-5, 0}, {{against("throw", "X", {{"after", 0.0}})}})}},
        1);
    REQUIRE(drill.until(1).world.ball.landing);
    return drill.at().y - 26;
  };
  // From rest he covers 2.5 t^2 yd.
  CHECK(ground_made_up(0.2) == about(1.5, 0.2));
  CHECK(ground_made_up(0.6) == about(0.36, 0.1));
  CHECK(ground_made_up(2) == about(0));
}

}  // namespace
}  // namespace understudy::test
