#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "learner/inspect.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

namespace {

Schema road() {
  return ok(Schema::make({{Sensor::number("speed"), Sensor::number("width")}, {Actuator::button("brake")}}));
}

/// He brakes above a speed that is as high as the road is wide. Each episode has the next width.
Recording drives(const Values& widths, float haste = 0) {
  std::size_t episode = 0;
  return scripted(road(), std::ssize(widths), 500,
                  [&](int step, Random& random, Situation& seen, Action& done) {
                    if (step == 0) seen.set("width", widths[episode++]);
                    seen.set("speed", between(random, 0, 20));
                    done.set("brake", seen["speed"][0] > seen["width"][0] + haste ? 1 : 0);
                  });
}

Explanation at(const Policy& policy, float speed, float width) {
  return ok(explain(policy, Situation(road()).set("speed", speed).set("width", width)));
}

}  // namespace

TEST_CASE("a level that is a little unlike the few that were taught keeps some quality") {
  const Policy policy = ok(Policy::learn(drives(GENERATE(Values{8, 8, 12, 14}, Values{8, 14, 8, 12}))));
  CHECK(at(policy, 19, 8).quality > 0.9);
  CHECK(at(policy, 19, 6).quality > 0.4);
  CHECK(at(policy, 19, 60).quality < 0.1);
  CHECK(at(policy, 30, 8).quality < 0.1);
}

TEST_CASE("calibrating changes a policy's quality and not its actions, and lasts through shipping") {
  const Policy clone = ok(Policy::learn(drives({10, 10, 10, 10})));
  // The teacher who shadows it agrees with only half of its braking.
  const Policy calibrated = ok(clone.calibrated(drives({10, 10, 10, 10}, 5)));
  const Policy shipped =
      ok(Policy::from_bytes(ok(ok(Policy::from_bytes(calibrated.to_bytes())).shipped()).to_bytes()));
  double claimed = 0;
  for (int step = 0; step < 20; ++step) {
    const float speed = 0.5F + static_cast<float>(step);
    CHECK(at(clone, speed, 10).quality > 0.9);
    CHECK(at(calibrated, speed, 10).action.values() == at(clone, speed, 10).action.values());
    CHECK(at(shipped, speed, 10).quality == at(calibrated, speed, 10).quality);
    claimed += speed > 10 ? at(calibrated, speed, 10).quality / 10 : 0;
  }
  CHECK(std::abs(claimed - 0.5) < 0.07);
  CHECK(at(calibrated, 3, 10).quality > 0.9);

  CHECK_THAT(failure(shipped.calibrated(drives({10}))), ContainsSubstring("calibrate the original"));
  CHECK_THAT(failure(clone.calibrated({road()})), ContainsSubstring("no sample has the teacher's action"));
  CHECK(clone.calibrated({everything()}).error().code == ErrorCode::other_schema);
}
