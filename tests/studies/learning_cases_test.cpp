// Small logs on which a learner can freeze, guess wrongly or fool itself.
#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "datasets/plain/tables.hpp"
#include "datasets/recording_file.hpp"
#include "sdk/performer.hpp"
#include "studies/cloning.hpp"
#include "tests/support/files.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Approx;

namespace {

Recording learning_case(const std::string& name, const std::optional<Schema>& schema = {}) {
  return plain::read_table(Table(shared_data("../cases/learning/" + name)), {.schema = schema});
}

}  // namespace

TEST_CASE("a clone of a teacher who mostly pauses goes as far round the ring") {
  const Recording taught = learning_case("pauses.csv");
  double taught_steps = 0;
  Action done(taught.schema);
  for (const Episode& episode : taught.episodes) {
    for (const Sample& sample : episode.samples) {
      done.assign(sample.action);
      taught_steps += done.category("action") == "step" ? 1 : 0;
    }
  }
  Performer performer(ok(Policy::learn(taught)));
  int steps = 0;
  for (std::size_t tick = 0; tick < taught.sample_count(); ++tick) {
    const Situation seen = Situation(taught.schema).set("square", static_cast<float>(steps % 12));
    steps += performer.decide(seen).action.category("action") == "step" ? 1 : 0;
  }
  CHECK(steps == Approx(taught_steps).epsilon(0.2));
}

TEST_CASE("a clone of a teacher who waits and then chases catches the ball") {
  Performer performer(ok(Policy::learn(learning_case("waits-then-chases.csv"))));
  Random random(1);
  float paddle = 0;
  int caught = 0;
  for (std::uint64_t drop = 0; drop < 100; ++drop) {
    performer.reset(drop);
    const float ball = between(random, -4, 4);
    for (int height = 30; height > 0; --height) {
      const Situation seen = Situation(performer.schema())
                                 .set("paddle", paddle)
                                 .set("ball", ball)
                                 .set("height", static_cast<float>(height));
      paddle += 0.4F * std::stof(std::string(performer.decide(seen).action.category("action")));
    }
    caught += std::abs(paddle - ball) <= 0.7F ? 1 : 0;
  }
  CHECK(caught >= 90);
}

TEST_CASE("steering is learned whatever the seed") {
  const Recording taught = read_recording(shared_data("../cases/learning/steer-one-node.journal"));
  const Policy policy = ok(Policy::learn(taught, {.seed = GENERATE(1U, 2U)}));
  Performer performer(policy);
  Situation seen(taught.schema);
  double missed = 0;
  double steered = 0;
  for (const Sample& sample : taught.episodes[0].samples) {
    seen.assign(sample.situation);
    missed += std::abs(performer.decide(seen).action["steer"][0] - sample.action[0]);
    steered += std::abs(sample.action[0]);
  }
  CHECK(missed < 0.2 * steered);
  CHECK(summarise(policy).warnings.empty());
}

TEST_CASE("quality is honest about keys that the teacher holds for no visible reason") {
  const Recording taught = learning_case("held-keys.csv");
  const Agreement judged =
      judge_quality(ok(Policy::learn(taught)), learning_case("held-keys.check.csv", taught.schema));
  CHECK(judged.quality.value() == Approx(judged.agreed.value()).margin(0.1));
}

TEST_CASE("a wing that was never taught has low quality, and is a weak spot") {
  const Policy policy = ok(Policy::learn(learning_case("left-wing-only.csv")));
  CHECK(Performer(policy).decide(Situation(policy.schema()).set("x", 3).set("y", 5)).quality < 0.5);
  CHECK(Performer(policy).decide(Situation(policy.schema()).set("x", -3).set("y", 2)).quality > 0.8);
  Recording met = learning_case("left-wing-only.right-wing.csv");
  // What the teacher would have done there includes a move that the policy has never heard of.
  met.schema = policy.schema();
  for (Episode& episode : met.episodes) {
    for (Sample& sample : episode.samples) sample.action = met.schema.rest_action();
  }
  CHECK_FALSE(ok(weak_spots(policy, met)).empty());
}
