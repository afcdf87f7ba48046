#include "learner/choose/decider.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;

namespace {

/// A runner among posts that stand about 2 m apart along a road.
class Road {
 public:
  static Schema schema() {
    return ok(Schema::make(
        {{Sensor::entities("posts", {Sensor::position("at")})}, {Actuator::point("run").within(0.5F)}}));
  }

  /// From the runner.
  std::array<float, 2> post(int number) const {
    Random random(number + 100);
    return {2 * static_cast<float>(number) + between(random, -0.5, 0.5) - x_, between(random, -1, 1) - y_};
  }
  int nearest() const { return static_cast<int>(std::lround(x_ / 2)); }

  void sense(Situation& seen) const {
    seen.clear();
    for (int number = nearest() - 5; number <= nearest() + 5; ++number) seen.add("posts", post(number));
  }

  void run(ValueView aim) {
    if (std::isnan(aim[0])) return;
    const float share = std::min(1.0F, 0.4F / std::hypot(aim[0], aim[1]));
    x_ += share * aim[0];
    y_ += share * aim[1];
  }

 private:
  float x_ = 0;
  float y_ = 0;
};

}  // namespace

TEST_CASE("a clone keeps to the entity that it set off for, stops there, and sets off for another") {
  // He runs to the third post on, and rests there for a random while.
  Road road;
  std::optional<int> goal;
  const Recording taught =
      scripted(Road::schema(), 10, 400, [&](int, Random& random, Situation& seen, Action& done) {
        road.sense(seen);
        if (goal && learner::length_of(road.post(*goal)) < 0.3F) {
          goal.reset();
        } else if (!goal && random.chance(0.1)) {
          goal = road.nearest() + 3;
        }
        if (goal) done.set("run", road.post(*goal));
        road.run(done["run"]);
      });
  const Policy policy = ok(Policy::from_bytes(ok(ok(Policy::learn(taught)).shipped()).to_bytes()));

  const Policy::Reading now = policy.read();
  learner::Decider decider;
  Road own;
  Situation seen(Road::schema());
  int dashes = 0;
  int whole_dashes = 0;
  std::optional<int> start;
  for (std::size_t step = 0; step < taught.sample_count(); ++step) {
    own.sense(seen);
    decider.decide(now.fit, now.tail, seen.values());
    const bool running = !std::isnan(decider.action()[0]);
    if (running && !start) start = own.nearest();
    if (!running && start) {
      ++dashes;
      whole_dashes += own.nearest() == *start + 3 ? 1 : 0;
      start.reset();
    }
    own.run(decider.action());
  }
  CHECK(own.nearest() > 0.8 * road.nearest());
  CHECK(own.nearest() < 1.25 * road.nearest());
  CHECK(whole_dashes > 0.85 * dashes);
}
