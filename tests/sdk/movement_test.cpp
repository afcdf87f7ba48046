// Movement that is learned through roll-outs, in a game of its own: sheepdogs that are steered by a stick.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/geometry.hpp"
#include "common/refusal.hpp"
#include "learner/fit.hpp"
#include "learner/inspect.hpp"
#include "learner/move/rollout.hpp"
#include "sdk/performer.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;
constexpr double step = 0.1;

SchemaSpec pasture(bool with_velocity = true) {
  std::vector<Sensor> animal{Sensor::position("at")};
  if (with_velocity) animal.push_back(Sensor::vector("velocity"));
  SchemaSpec spec{animal, {Actuator::vector("stick").moving("at")}, "at", Symmetry{}};
  spec.sensors.push_back(Sensor::entities("sheep", animal));
  spec.sensors.push_back(Sensor::entities("dogs", animal));
  return spec;
}

struct Animal {
  Vec2 at{}, velocity{};
};

/// Two dogs, each of which keeps a pace behind the sheep on its own side.
struct Field {
  explicit Field(std::uint64_t seed) : random(seed) {
    for (const double side : {1, -1}) {
      dogs.push_back({{random.uniform(-8, 0), side * random.uniform(3, 9)}});
      sheep.push_back({{random.uniform(0, 5), side * random.uniform(4, 9)},
                       {random.uniform(1, 3), side * random.uniform(-0.4, 1)}});
    }
  }

  Vec2 teachers_stick(std::size_t dog) const {
    return no_longer_than(1, 0.3 * (sheep[dog].at - Vec2(1, 0) - dogs[dog].at) + 0.3 * sheep[dog].velocity -
                                 0.1 * dogs[dog].velocity);
  }
  Situation seen_by(std::size_t dog, const Schema& schema) const {
    const auto values_of = [&](const Animal& animal) {
      const glm::vec4 all(animal.at, animal.velocity);
      return schema.sensor("velocity") != nullptr ? Values{all.x, all.y, all.z, all.w} : Values{all.x, all.y};
    };
    Situation situation(schema);
    const Values own = values_of(dogs[dog]);
    situation.set("at", {own[0], own[1]});
    if (own.size() > 2) situation.set("velocity", {own[2], own[3]});
    for (const Animal& each : sheep) situation.add("sheep", values_of(each));
    return situation.add("dogs", values_of(dogs[1 - dog]));
  }
  void advance(std::array<Vec2, 2> sticks) {
    for (std::size_t at = 0; at < 2; ++at) {
      dogs[at].velocity += (6.0 * sticks[at] - 1.2 * dogs[at].velocity) * step;
      dogs[at].at += dogs[at].velocity * step;
      sheep[at].velocity += 0.1 * Vec2(random.normal(), random.normal());
      sheep[at].at += sheep[at].velocity * step;
    }
  }

  Random random;
  std::vector<Animal> dogs, sheep;
};

Recording lessons(const Schema& schema, int count = 24) {
  Recording recording{schema};
  for (int lesson = 0; lesson < count; ++lesson) {
    Field field(lesson);
    std::array<Episode, 2> episodes{{{std::to_string(lesson) + "a"}, {std::to_string(lesson) + "b"}}};
    for (int tick = 0; tick < 50; ++tick) {
      const std::array sticks{field.teachers_stick(0), field.teachers_stick(1)};
      for (const std::size_t dog : {0, 1}) {
        const glm::vec2 stick = sticks[dog];
        episodes[dog].samples.push_back(
            {tick * step, field.seen_by(dog, schema).values(), {stick.x, stick.y}});
      }
      field.advance(sticks);
    }
    recording.episodes.insert(recording.episodes.end(), episodes.begin(), episodes.end());
  }
  return recording;
}

/// Where the dogs are after five seconds of a new field. Without a policy, the teacher drives.
std::vector<Animal> dogs_under(const Policy* policy, std::uint64_t field_seed,
                               Performer::Options options = {.likeliest = true}) {
  Field field(field_seed);
  std::vector<Performer> performers;
  if (policy != nullptr) performers.assign(2, Performer(*policy, options));
  for (int tick = 0; tick < 50; ++tick) {
    std::array sticks{field.teachers_stick(0), field.teachers_stick(1)};
    for (std::size_t dog = 0; dog < performers.size(); ++dog)
      sticks[dog] = vector_of(performers[dog].decide(field.seen_by(dog, policy->schema())).action["stick"]);
    field.advance(sticks);
  }
  return field.dogs;
}

double mean_miss(const Policy& policy) {
  double sum = 0;
  for (int seed = 100; seed < 120; ++seed)
    sum += glm::distance(dogs_under(&policy, seed)[0].at, dogs_under(nullptr, seed)[0].at);
  return sum / 20;
}

TEST_CASE("a mover learns to go where its teacher would, with or without a sensor of its velocity",
          "[long]") {
  const Schema schema = must(Schema::make(pasture(GENERATE(true, false))));
  const Policy policy = must(Policy::learn(lessons(schema)));
  // The dogs run about 15 m.
  CHECK(mean_miss(policy) < 1);
  const PolicySummary summary = summarise(policy);
  CHECK(summary.warnings.empty());
  REQUIRE(summary.parts[0].miss);
  CHECK(*summary.parts[0].miss < 2);

  Performer performer(policy);
  const Situation situation = Field(1).seen_by(0, schema);
  const float at_first = performer.decide(situation).miss;
  for (int tick = 0; tick < 30; ++tick) performer.decide(situation);
  CHECK(performer.decide(situation).miss > at_first);
  CHECK_THAT(must(explain(policy, situation)).parts[0].reason, ContainsSubstring("roll-outs"));
}

TEST_CASE("a movement is the same on any count of threads, saved or shipped, and a seed picks its plan") {
  const Schema schema = must(Schema::make(pasture()));
  const Policy policy = must(Policy::learn(lessons(schema), {.rollouts = 0.03F}, {.threads = 1}));
  CHECK(must(Policy::learn(lessons(schema), {.rollouts = 0.03F}, {.threads = 3})).to_bytes() ==
        policy.to_bytes());
  const Vec2 end = dogs_under(&policy, 100, {.seed = 5})[0].at;
  CHECK(dogs_under(&policy, 100, {.seed = 6})[0].at != end);
  for (const Policy& kept : {policy, must(policy.shipped())}) {
    const Policy loaded = must(Policy::from_bytes(kept.to_bytes()));
    CHECK(loaded.schema() == schema);
    CHECK(loaded.options().rollouts == 0.03F);
    CHECK(dogs_under(&loaded, 100, {.seed = 5})[0].at == end);
  }
}

TEST_CASE("long learning offers a draft, and a policy can be carried on", "[long]") {
  const Schema schema = must(Schema::make(pasture()));
  std::optional<Policy> draft;
  double done = 0;
  double drafted_at = 0;
  const Effort effort{.progress = [&](double share) { done = share; },
                      .draft =
                          [&](const Policy& early) {
                            draft = early;
                            drafted_at = done;
                          }};
  const Policy policy = must(Policy::learn(lessons(schema), {.rollouts = 2.1F}, effort));
  REQUIRE(draft);
  CHECK(drafted_at < 0.3);
  CHECK(done == Catch::Approx(1));
  CHECK(mean_miss(*draft) < 2);
  CHECK(mean_miss(policy) < mean_miss(*draft));
  CHECK(mean_miss(must(draft->carried_on(lessons(schema)))) < mean_miss(*draft));
}

TEST_CASE("with too little teaching, or a stick that moves nothing, there are no roll-outs, and it says so") {
  const Schema schema = must(Schema::make(pasture()));
  Recording unrelated = lessons(schema);
  for (Random random; Episode& episode : unrelated.episodes) {
    for (Sample& sample : episode.samples) sample.action = {static_cast<float>(random.normal()), 0};
  }
  for (const Recording& recording : {lessons(schema, 3), unrelated}) {
    const PolicySummary summary = summarise(must(Policy::learn(recording)));
    CHECK_FALSE(summary.parts[0].miss);
    REQUIRE_FALSE(summary.warnings.empty());
    CHECK_THAT(summary.warnings.back(), ContainsSubstring("without roll-outs"));
  }
}

TEST_CASE("only a vector moves a position, of its own size") {
  const auto refusal = [](const Actuator& actuator) {
    SchemaSpec spec = pasture();
    spec.actuators = {actuator};
    return Schema::make(spec).error().message;
  };
  CHECK_THAT(refusal(Actuator::vector("stick").moving("velocity")), ContainsSubstring("must be an anchor"));
  CHECK_THAT(refusal(Actuator::vector("stick", 3).moving("at")), ContainsSubstring("same size"));
  CHECK_THAT(refusal(Actuator::point("stick").moving("at")), ContainsSubstring("must be a vector"));
}

TEST_CASE("team-mates are found from where they saw each other, and a roll-out's gradient is its loss's") {
  using namespace learner;
  const Schema schema = must(Schema::make(pasture()));
  const Policy policy = must(Policy::learn(lessons(schema), {.rollouts = 0.1F}));
  const std::shared_ptr<const Fit> fit = policy.fit();
  const Examples examples(fit->perception, fit->episodes, {});
  const Tracks tracks = Tracks::of(examples, fit->episodes).value();
  Movement movement = fit->movement;
  movement.weights.resize(movement.attention.weight_count());
  const Rows cast = tracks.cast(movement.sight, 4);
  REQUIRE(cast.size() == 2);
  CHECK(examples[cast[1]].source.episode == 1);
  CHECK(examples[cast[1]].source.sample == 4);

  Rollout rollout(tracks, movement);
  Values transposed(movement.weights.size());
  movement.attention.transpose(movement.weights.data(), transposed.data());
  // With no misses to expect, the doubts have no loss.
  movement.misses.clear();
  Values gradient(transposed.size());
  const auto loss_at = [&](const Values& weights) {
    std::array<float, Sight::plan_size> plan{};
    std::ranges::fill(gradient, 0);
    rollout.play({cast, 6, true, {1.1F, 0.9F, 1}}, weights.data());
    return rollout.learn(transposed.data(), gradient.data(), plan);
  };
  loss_at(movement.weights);
  const Values downhill = gradient;
  // Stretch by stretch, so that an error in any one layer shows.
  for (std::size_t first = 0; first < downhill.size(); first += 2000) {
    const std::size_t end = std::min(first + 2000, downhill.size());
    const float slope = length_of(ValueView(downhill).subspan(first, end - first));
    const auto moved_by = [&](float distance) {
      Values weights = movement.weights;
      for (std::size_t at = first; at < end; ++at) weights[at] += distance * downhill[at] / slope;
      return loss_at(weights);
    };
    CAPTURE(first);
    if (slope > 0)
      CHECK((moved_by(-0.002F) - moved_by(0.002F)) / 0.004 == Catch::Approx(slope).epsilon(0.1).margin(0.02));
  }
}

}  // namespace
}  // namespace understudy::test
