#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/archive.hpp"
#include "learner/choose/decider.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Actions and qualities in the situations of a recording, as bytes.
std::string decisions_in(const Recording& met, const Policy& policy) {
  const Policy::Reading now = policy.read();
  learner::Decider decider;
  Writer all;
  for (const Sample& sample : met.episodes[0].samples) {
    all(decider.decide(now.fit, now.tail, sample.situation));
    all(decider.action());
  }
  return all.bytes;
}

Policy through_a_file(const Policy& policy) {
  return ok(Policy::from_bytes(policy.to_bytes()));
}

Schema road() {
  return ok(Schema::make({{Sensor::number("mile")}, {Actuator::category("pedal", {"go", "stop", "honk"})}}));
}

/// He goes up to mile 5, and stops from there to mile 10.
Policy road_model(int episodes = 20) {
  return ok(
      ok(Policy::learn(scripted(road(), episodes, 50, [](int, Random& random, Situation& seen, Action& done) {
        seen.set("mile", between(random, 0, 10));
        done.choose("pedal", seen["mile"][0] < 5 ? "go" : "stop");
      }))).shipped());
}

void teach_honking(Policy& policy, double from, double to, int samples, bool correction = false) {
  const Policy::Spell spell = policy.begin_spell();
  Random random(1);
  for (int step = 0; step < samples; ++step)
    ok(policy.teach(spell, {0.1 * step, {between(random, from, to)}, {2}, DrivenBy::teacher, correction}));
}

std::string pedal_at(const Policy& policy, float mile) {
  return std::string(ok(explain(policy, Situation(road()).set("mile", mile))).action.category("pedal"));
}

}  // namespace

TEST_CASE("a shipped policy holds no teaching, and decides exactly as the whole one does", "[long]") {
  Policy whole =
      ok(Policy::learn(scripted(everything(), 30, 40, do_everything, 1, "private"), {.max_samples = 5000}));
  const Recording met = scripted(everything(), 1, 300, do_everything, 99);
  const Policy::Spell spell = whole.begin_spell({{"player", "private"}});
  for (const Sample& sample : std::span(met.episodes[0].samples).first(20)) ok(whole.teach(spell, sample));

  const Policy shipped = through_a_file(ok(whole.shipped()));
  ok(whole.refit());
  CHECK((decisions_in(met, shipped) == decisions_in(met, whole)));
  CHECK(shipped.teaching().episodes.empty());
  CHECK(shipped.options().max_samples == 0);
  CHECK(shipped.step_seconds() == whole.step_seconds());
  CHECK(shipped.to_bytes().find("private") == std::string::npos);
  CHECK(summarise(shipped).agreement == summarise(whole).agreement);

  Situation situation(everything());
  situation.assign(met.episodes[0].samples[0].situation);
  const Explanation why = ok(explain(shipped, situation));
  CHECK(why.parts[2].sensors[0].sensor == "wind");
  CHECK(why.parts[2].moments.empty());
}

TEST_CASE("a shipped policy does not grow with its teaching") {
  CHECK(road_model(1000).to_bytes().size() < 1.2 * static_cast<double>(road_model(100).to_bytes().size()));
}

TEST_CASE("what a player teaches a shipped policy weighs as samples do, and the model keeps the rest") {
  Policy policy = road_model();
  teach_honking(policy, 1, 2, 10);
  teach_honking(policy, 7, 8, 500);
  teach_honking(policy, 20, 22, 30);
  CHECK(pedal_at(policy, 21) == "honk");
  ok(policy.refit());
  if (GENERATE(false, true)) policy = through_a_file(policy);
  CHECK(pedal_at(policy, 1.5) == "go");
  CHECK(pedal_at(policy, 4) == "go");
  CHECK(pedal_at(policy, 6) == "stop");
  CHECK(pedal_at(policy, 7.5) == "honk");
  CHECK(pedal_at(policy, 21) == "honk");
  CHECK_THAT(failure(policy.shipped()), ContainsSubstring("taught further"));

  CHECK(ok(policy.forget({"live"})) == 540);
  CHECK(pedal_at(policy, 7.5) == "stop");
}

TEST_CASE("a correction outranks a shipped model, before a refit and after") {
  Policy policy = road_model();
  teach_honking(policy, 2, 2.1, 3, true);
  if (GENERATE(false, true)) ok(policy.refit());
  CHECK(pedal_at(policy, 2.05F) == "honk");
  CHECK(pedal_at(policy, 4) == "go");
  CHECK(pedal_at(policy, 8) == "stop");
}

TEST_CASE("learning a shipped policy again keeps its model, or is refused") {
  const Policy policy = road_model();
  CHECK(pedal_at(ok(policy.with_teaching({road()}, {.max_samples = 100})), 8) == "stop");
  CHECK_THAT(failure(policy.with_teaching({everything()}, {})), ContainsSubstring("keeps its sensors"));
  CHECK_THAT(failure(Policy(road()).shipped()), ContainsSubstring("learned nothing"));
}

TEST_CASE("a shipped model with right checksums and wrong contents is refused or harmless") {
  const Recording taught = scripted(everything(), 1, 15, do_everything);
  const std::string whole = ok(ok(Policy::learn(taught)).shipped()).to_bytes();
  std::string_view rest = std::string_view(whole).substr(policy_magic.size());
  const std::string_view model = *take_block(rest);
  const std::size_t start = Policy(everything()).to_bytes().size() - rest.size();
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 600; ++round) {
    std::string changed(model);
    changed[start + random.below(model.size() - start)] ^= 0x55;
    std::string bytes(policy_magic);
    append_block(bytes, changed);
    const auto policy = Policy::from_bytes(bytes.append(rest));
    if (policy) decisions_in(taught, *policy);
    refused += policy ? 0 : 1;
  }
  CHECK(refused > 60);
}
