#include <catch2/generators/catch_generators.hpp>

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

/// A ball rolls past a fielder, on a field that is `size` metres across. He goes to meet it, or follows it
/// once it has gone by.
Recording fielding(float size, std::uint64_t seed) {
  const Schema schema =
      ok(Schema::make({.sensors = {Sensor::position("me"), Sensor::position("ball"), Sensor::vector("roll")},
                       .actuators = {Actuator::point("run").within(1)},
                       .origin = "me"}));
  using learner::Vec;
  Vec me, ball, way;
  const auto teach = [&](int step, Random& random, Situation& seen, Action& done) {
    const auto within = [&](float reach) {
      return Vec{between(random, -reach, reach), between(random, -reach, reach)};
    };
    if (step == 0) {
      me = within(size / 2);
      way = within(1).direction();
      ball = me + within(size / 8) - way * (size / 4);
    }
    ball = ball + way * 0.5F;
    seen.set("me", {me.x, me.y}).set("ball", {ball.x, ball.y}).set("roll", {5 * way.x, 5 * way.y});
    const Vec aim = ball + way * std::max(0.0F, (me - ball).dot(way)) + within(0.3F);
    done.set("run", {aim.x, aim.y});
    me = me + (aim - me).direction() * 0.1F;
  };
  return scripted(schema, 40, 25, teach, seed);
}

/// A striker shoots at the corner that the keeper has left, if he is near enough. Now and then he shoots
/// wildly.
Recording shooting(int chances, double wildness, std::uint64_t seed) {
  const Schema schema =
      ok(Schema::make({{Sensor::position("goal"), Sensor::flag("on_ball"), Sensor::array("crowd_noise", 20),
                        Sensor::entities("keepers", {Sensor::position("at")})},
                       {Actuator::point("shoot").when("on_ball").within(1)}}));
  const auto teach = [&](int, Random& random, Situation& seen, Action& done) {
    const float range = between(random, 4, 60);
    const float side = between(random, -1, 1);
    const float keeper = between(random, -2, 2);
    Values noise(20);
    for (float& part : noise) part = between(random, 0, 1);
    seen.clear();
    seen.set("goal", {range, side}).set("on_ball", 1).set("crowd_noise", noise);
    seen.add("keepers", {range - 1, side + keeper});
    if (2.5F + std::abs(keeper) > 0.7F * (range - 1)) {
      done.set("shoot", {range, side - std::copysign(between(random, 2, 3), keeper)});
    } else if (random.chance(wildness)) {
      done.set("shoot", {range, side + between(random, -3, 3)});
    }
  };
  return scripted(schema, chances / 10, 10, teach, seed);
}

/// For each of the teacher's samples, his action and the clone's.
void compare(const Policy& policy, const Recording& fresh, const auto& note) {
  const Policy::Reading now = policy.read();
  learner::Decider decider;
  for (std::uint64_t seed = 0; const Episode& episode : fresh.episodes) {
    decider.reset(seed++);
    for (const Sample& sample : episode.samples) {
      decider.decide(now.fit, now.tail, sample.situation);
      note(sample.action, decider.action());
    }
  }
}

}  // namespace

TEST_CASE("a clone goes to meet a moving anchor, also on a larger field than it was taught on") {
  const Policy policy = ok(Policy::from_bytes(ok(ok(Policy::learn(fielding(40, 1))).shipped()).to_bytes()));
  const Recording fresh = fielding(120, 2);
  double met = 0;
  compare(policy, fresh, [&](ValueView his, ValueView its) { met += learner::agree(his, its, 1) ? 1 : 0; });
  CHECK(met > 0.95 * static_cast<double>(fresh.sample_count()));
}

TEST_CASE("a few shots teach when to shoot, although some of them were wild") {
  const Policy policy = ok(ok(Policy::learn(shooting(300, 0.015, GENERATE(1, 2, 3, 4, 5)))).shipped());
  double chances = 0;
  double taken = 0;
  double wasted = 0;
  compare(policy, shooting(2000, 0, 9), [&](ValueView his, ValueView its) {
    chances += std::isnan(his[0]) ? 0 : 1;
    (std::isnan(his[0]) ? wasted : taken) += std::isnan(its[0]) ? 0 : 1;
  });
  CHECK(taken > 0.9 * chances);
  CHECK(wasted < 2 * chances);
}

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
