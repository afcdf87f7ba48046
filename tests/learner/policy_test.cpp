#include "learner/policy.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/archive.hpp"
#include "core/conform.hpp"
#include "learner/choose/decider.hpp"
#include "learner/inspect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

namespace {

Recording lesson(std::uint64_t seed, const std::string& name = "lesson") {
  return scripted(everything(), 5, 20, do_everything, seed, name);
}

/// Actions and qualities over fresh situations, as bytes.
std::string decisions(const Policy& policy) {
  const Policy::Reading now = policy.read();
  learner::Decider decider;
  Writer all;
  const Recording fresh = scripted(everything(), 1, 300, do_everything, 99);
  for (const Sample& sample : fresh.episodes[0].samples) {
    all(decider.decide(now.fit, now.tail, sample.situation));
    all(decider.action());
  }
  return all.bytes;
}

/// What a decision's time grows with: the fresh samples and lessons that it searches, and its trees' bytes.
std::size_t work_of_deciding(const Policy& policy, const Values& situation) {
  const Policy::Reading now = policy.read();
  learner::Decider decider;
  decider.decide(now.fit, now.tail, situation);
  Writer trees;
  trees(now.fit.skills[0].chooser);
  return now.tail.entries.size() + decider.workings()[0].voting.evidence.cell->exemplars.size() +
         trees.bytes.size();
}

/// A policy file whose two blocks have been edited and given right checksums.
std::string edited(const std::string& file, const std::function<void(std::string&, std::string&)>& edit) {
  std::string_view rest = std::string_view(file).substr(policy_magic.size());
  std::string teaching(*take_block(rest));
  std::string fit(*take_block(rest));
  edit(teaching, fit);
  std::string bytes(policy_magic);
  append_block(bytes, teaching);
  append_block(bytes, fit);
  return bytes;
}

}  // namespace

TEST_CASE("one seed gives one policy on any number of threads", "[long]") {
  const Recording recording = scripted(everything(), 30, 20, do_everything);
  const std::string alone = ok(Policy::learn(recording, {}, {.threads = 1})).to_bytes();
  CHECK((alone == ok(Policy::learn(recording, {}, {.threads = 5})).to_bytes()));
  CHECK((alone != ok(Policy::learn(recording, {.seed = 2})).to_bytes()));
}

TEST_CASE("a reloaded policy makes the same decisions, fresh samples included") {
  const Scratch folder;
  Policy policy = ok(Policy::learn(lesson(1)));
  const Policy::Spell spell = policy.begin_spell();
  const Recording more = lesson(99);
  for (const Sample& sample : more.episodes[0].samples) ok(policy.teach(spell, sample));
  ok(policy.save(folder / "saved.policy"));
  const Policy reloaded = ok(Policy::load(folder / "saved.policy"));
  CHECK((decisions(reloaded) == decisions(policy)));
  CHECK(reloaded.teaching() == policy.teaching());
}

TEST_CASE("a policy whose fit is of another version is learned again from its teaching") {
  const Policy policy = ok(Policy::learn(lesson(1)));
  const std::string other =
      edited(policy.to_bytes(), [](auto&, auto& fit) { fit = "\x7f\x7f\x7f\x7f anything"; });
  CHECK((decisions(ok(Policy::from_bytes(other))) == decisions(policy)));
}

TEST_CASE("a damaged policy is refused") {
  const std::string whole = ok(Policy::learn(lesson(1))).to_bytes();
  for (std::size_t at = 0; at < whole.size(); at += 1 + at / 10) {
    REQUIRE_FALSE(Policy::from_bytes(whole.substr(0, at)));
    std::string flipped = whole;
    flipped[at] ^= 4;
    REQUIRE_FALSE(Policy::from_bytes(flipped));
  }
  const Scratch folder;
  CHECK_THAT(failure(Policy::load(folder / "missing")), ContainsSubstring("missing: cannot read"));
  CHECK_THAT(failure(Policy::load(folder.write("empty", ""))), ContainsSubstring("empty: it is empty"));
  CHECK_THAT(failure(Policy::load(folder.write("table", "a,b\n1,2\n3,4\n"))),
             ContainsSubstring("not a policy"));
  CHECK_THAT(failure(Policy::from_bytes(edited(whole, [](auto& teaching, auto&) { teaching[0] = 100; }))),
             ContainsSubstring("newer"));
}

TEST_CASE("a fit with right checksums and wrong contents is refused or harmless") {
  const std::string whole = ok(Policy::learn(scripted(everything(), 1, 15, do_everything))).to_bytes();
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    const auto policy = Policy::from_bytes(
        edited(whole, [&](auto&, auto& fit) { fit[4 + random.below(fit.size() - 4)] ^= 0x55; }));
    if (policy) decisions(*policy);
    refused += policy ? 0 : 1;
  }
  CHECK(refused > 30);
}

TEST_CASE("forgetting B leaves the policy that was taught only A and C") {
  Recording all = lesson(1, "A");
  Recording without = all;
  ok(merge(all, lesson(2, "B")));
  ok(merge(all, lesson(3, "C")));
  ok(merge(without, lesson(3, "C")));
  Policy policy = ok(Policy::learn(all));
  const Policy never_taught = ok(Policy::learn(without));
  REQUIRE((decisions(policy) != decisions(never_taught)));
  CHECK(ok(policy.forget({"B"})) == 100);
  CHECK((policy.to_bytes() == never_taught.to_bytes()));

  CHECK(ok(policy.forget({"A", "3"})) == 20);
  CHECK(ok(policy.forget({"C", "0", 0.45, 0.95})) == 5);
  CHECK(ok(policy.forget({"B"})) == 0);
  CHECK(policy.teaching().episodes.size() == 10);
}

TEST_CASE("hidden samples are gone at once, from evidence and files, and the refit is exact") {
  Recording all = lesson(1, "A");
  const Policy never_taught = ok(Policy::learn(all));
  const Recording secret = lesson(2, "B");
  ok(merge(all, secret));
  Policy policy = ok(Policy::learn(all));
  Situation seen(policy.schema());
  seen.assign(secret.episodes[0].samples[5].situation);
  const auto cites_b = [&] {
    std::vector<Moment> moments = ok(similar(policy, seen));
    const Explanation explanation = ok(explain(policy, seen));
    for (const Explanation::Part& part : explanation.parts)
      moments.insert(moments.end(), part.moments.begin(), part.moments.end());
    return std::ranges::count(moments, "B", &Moment::recording) > 0;
  };
  REQUIRE(cites_b());
  ok(policy.teach(policy.begin_spell(), secret.episodes[1].samples[0]));
  Policy::Refit begun_before = policy.begin_refit();
  ok(begun_before.compute());

  CHECK(ok(policy.hide({"B"})) == 100);
  CHECK(ok(policy.hide({"live"})) == 1);
  CHECK_FALSE(policy.adopt(begun_before));
  CHECK_FALSE(cites_b());
  CHECK(policy.sample_count() == 100);
  CHECK((ok(Policy::from_bytes(policy.to_bytes())).to_bytes() == never_taught.to_bytes()));
  ok(policy.refit());
  CHECK((policy.to_bytes() == never_taught.to_bytes()));

  CHECK(ok(policy.hide({})) == 100);
  CHECK(ok(Policy::from_bytes(policy.to_bytes())).sample_count() == 0);
}

TEST_CASE("a policy's own actions teach nothing") {
  Recording recording = lesson(1);
  for (Episode& episode : recording.episodes) {
    for (Sample& sample : episode.samples) sample.driver = DrivenBy::policy;
  }
  CHECK_THAT(failure(Policy::learn(recording)), ContainsSubstring("nothing to learn"));
  Policy policy(everything());
  CHECK_FALSE(policy.teach(policy.begin_spell(), recording.episodes[0].samples[0]));
}

TEST_CASE("an episode with a short situation is named") {
  Recording recording = lesson(1);
  recording.episodes[3].samples[7].situation.pop_back();
  CHECK_THAT(failure(Policy::learn(recording)), ContainsSubstring("episode '3', sample 7"));
}

TEST_CASE("under a budget, eight hours of teaching level off and a rare skill survives") {
  const Schema schema = ok(Schema::make(
      {{Sensor::number("x"), Sensor::flag("alarm")}, {Actuator::category("do", {"left", "right", "duck"})}}));
  Policy policy(schema, {.max_samples = 3000});
  Random random(1);
  std::vector<std::size_t> sizes;
  std::vector<std::size_t> works;
  for (int hour = 0; hour < 8; ++hour) {
    const Policy::Spell spell = policy.begin_spell();
    for (int step = 0; step < 36'000; ++step) {
      const float x = between(random, -1, 1);
      const bool alarm = hour == 0 && step >= 100 && step < 110;
      ok(policy.teach(spell, {0.1 * step, {x, alarm ? 1.0F : 0.0F}, {alarm ? 2.0F : x > 0 ? 1.0F : 0.0F}}));
    }
    ok(policy.refit());
    CHECK(policy.sample_count() <= 3000);
    sizes.push_back(policy.to_bytes().size());
    works.push_back(work_of_deciding(policy, {0.3F, 0}));
  }
  CHECK(sizes.back() < 1.2 * static_cast<double>(sizes[1]));
  CHECK(works[1] > 0);
  CHECK(works.back() < 1.2 * static_cast<double>(works[1]));

  const Policy::Reading now = policy.read();
  learner::Decider decider;
  for (const auto& [situation, action] :
       {std::pair<Values, float>{{0.3F, 1}, 2}, {{0.3F, 0}, 1}, {{-0.3F, 0}, 0}}) {
    decider.decide(now.fit, now.tail, situation);
    CHECK(decider.action()[0] == action);
  }
}
