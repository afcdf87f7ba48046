#include "engine/rules/learned.hpp"

#include <catch2/generators/catch_generators.hpp>

#include "engine/rules/cover.hpp"
#include "games/football/sensors.hpp"
#include "tests/engine/drill.hpp"

namespace understudy::test {
namespace {

/// Gains speed one way at a steady rate, and is unsure of itself from one to four seconds after the snap.
class Steady final : public Driver {
 public:
  explicit Steady(Vec2 yards_a_second) {
    const glm::vec2 acceleration = yards_a_second * metres_per_yard;
    decision_.action.set("acceleration", {acceleration.x, acceleration.y});
  }

  const Schema& schema() const override { return football::schema(); }
  void reset(std::uint64_t /*seed*/) override {}
  std::unique_ptr<Driver> clone() const override { return std::make_unique<Steady>(*this); }
  const Decision& decide(const Situation& situation) override {
    const float time = situation["since_snap"][0];
    decision_.quality = time > 0.95F && time < 3.95F ? 0.2F : 0.9F;
    return decision_;
  }

 private:
  Decision decision_{Action(football::schema())};
};

/// Puts a learned rule in the place of the first player's first rule.
void learn(Drill& drill, Vec2 acceleration, LearnedRule::Options options = {}) {
  drill.world.orders[0].steps[0][0] =
      std::make_unique<LearnedRule>(std::make_unique<Steady>(acceleration), std::move(options));
}

TEST_CASE("a learned rule chains, ending on a time or an event") {
  const bool timed = GENERATE(true, false);
  Drill drill({runner("A", 1, {}, {{route({{1, 0}})}, {route({{50, 0}})}})});
  learn(drill, {2, 0}, {.limit = timed ? TimeLimit(1) : TimeLimit(INFINITY, "handoff")});
  CHECK(drill.until(1).at().x == about(1));
  CHECK(drill.rule() == "learned");
  if (!timed) drill.world.announce("handoff");
  CHECK(drill.until(2).speed() == about(2 + 5));
  CHECK(drill.rule() == "route");
}

TEST_CASE("a fallback plays only while quality is low") {
  Drill drill({runner("A", 1, {}, {{route({{1, 0}})}}), runner("B", 0, {0, 5})});
  learn(drill, {2, 0}, {.fallback = std::make_unique<CoverRule>("B", 0), .min_quality = 0.5});
  CHECK(drill.until(1).rule() == "learned");
  CHECK(drill.until(4).rule() == "cover");
  CHECK(drill.gap() < 0.1);
  CHECK(drill.until(5).rule() == "learned");
  CHECK(drill.at().x == about(1, 0.1));
}

TEST_CASE("avoid keeps a learned player off its target, and leaves him alone elsewhere") {
  Drill drill({runner("A", 1, {}, {{route({{1, 0}}), against("avoid", "B", {{"distance", 2.0}})}}),
               runner("B", 0, {12, 0.5})});
  learn(drill, {3, 0});
  CHECK(drill.until(1).at().x == about(1.5, 1e-6));
  CHECK(drill.least_gap_until(9) > 1.95);
  CHECK(drill.at().x > 14);
}

TEST_CASE("leverage holds a learned player inside, and leaves his depth alone") {
  Drill drill(
      {runner("A", 1, {0, 5}, {{against("cover", "B"), against("leverage", "B", {{"distance", 2.0}})}}),
       runner("B", 0, {0, 10})});
  learn(drill, {1, 3});
  CHECK(drill.until(4).at().y == about(8));
  CHECK(drill.at().x == about(8));
}

}  // namespace
}  // namespace understudy::test
