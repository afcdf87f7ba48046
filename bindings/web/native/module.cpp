// What the WebAssembly module offers to the wrapper in src/. It has no threads: a Worker with a module of its
// own does the learning, and policies pass between the two as bytes.
#include <emscripten/bind.h>

#include "bindings/web/native/journal.hpp"
#include "bindings/web/native/values.hpp"
#include "core/conform.hpp"
#include "sdk/agent.hpp"

namespace understudy::web {
namespace {

using emscripten::convertJSArrayToNumberVector;

/// Refits are paused, so this only frees what is no longer used, and serves `deterministic_ticks`.
void run_jobs() {
  while (run_background_job()) {
  }
}

template <class T>
val answer(const Result<T>& result, const auto& convert) {
  return result ? val(convert(*result)) : refusal(result.error());
}

val handle_on(const Policy& policy) {
  return val(std::make_shared<Policy>(policy));
}

val saved(const Policy& policy) {
  return bytes_of(policy.to_bytes());
}

// ---- The Worker's jobs ----

/// `most_samples` is as in `begin_refit`.
val refitted(const std::string& bytes, std::uint32_t most_samples) {
  return answer(Policy::from_bytes(bytes), [&](Policy policy) {
    Policy::Refit refit = policy.begin_refit(most_samples);
    if (const Status computed = refit.compute(); !computed) return refusal(computed.error());
    policy.adopt(refit);
    return saved(policy);
  });
}

val learned(const val& journals) {
  Result<Recording> all = read_journals(emscripten::vecFromJSArray<std::string>(journals));
  return all ? answer(Policy::learn(*std::move(all)), saved) : refusal(all.error());
}

val shipped(const std::string& bytes) {
  return answer(Policy::from_bytes(bytes),
                [](const Policy& whole) { return answer(whole.shipped(), saved); });
}

val conformed(const std::string& bytes, const val& spec) {
  const Result<Schema> schema = schema_of(spec);
  if (!schema) return refusal(schema.error());
  return answer(Policy::from_bytes(bytes), [&](const Policy& old) {
    if (old.schema() == *schema) return saved(old);
    Result<Recording> teaching =
        old.sample_count() == 0 ? Recording{*schema, old.labels(), {}} : conform(old.teaching(), *schema);
    if (!teaching) return refusal(teaching.error());
    return answer(old.with_teaching(*std::move(teaching), old.options()), saved);
  });
}

// ---- The page's side ----

val create_policy(const val& spec, std::uint32_t max_samples) {
  return answer(schema_of(spec), [&](const Schema& schema) {
    return handle_on(Policy(schema, {.max_samples = max_samples}));
  });
}

val load_policy(const std::string& bytes) {
  return answer(Policy::from_bytes(bytes), handle_on);
}

val has_schema(const Policy& policy, const val& spec) {
  return answer(schema_of(spec), [&](const Schema& schema) { return schema == policy.schema(); });
}

/// False if another fit came first.
val adopt(Policy& policy, Policy::Refit& refit, const std::string& bytes) {
  return answer(Policy::from_bytes(bytes), [&](const Policy& copy) {
    refit.take(copy);
    return policy.adopt(refit);
  });
}

val open_journal(const Policy& policy, const std::string& earlier) {
  return answer(MemoryJournal::open(policy.schema(), earlier), std::identity());
}

/// An agent, with its latest tick.
struct Character {
  Character(const Policy& of, std::shared_ptr<MemoryJournal> into, const Agent::Options& options)
      : policy(of), journal(std::move(into)), agent(of, options), sensed(of.schema()), shown(of.schema()) {}

  val teach(const val& situation, const val& action, bool correction) {
    sensed.assign(convertJSArrayToNumberVector<float>(situation));
    shown.assign(convertJSArrayToNumberVector<float>(action));
    const Status taught = correction ? agent.correct(sensed, shown) : agent.watch(sensed, shown);
    run_jobs();
    return web::answer(taught);
  }

  /// The action's values and then its quality, which stay in place until the next call into the module.
  val act(const val& situation) {
    sensed.assign(convertJSArrayToNumberVector<float>(situation));
    const Decision& decision = agent.act(sensed);
    run_jobs();
    if (!decision.status) return refusal(decision.status.error());
    decided = decision.action.values();
    decided.push_back(decision.quality);
    return val(emscripten::typed_memory_view(decided.size(), decided.data()));
  }

  val save_state() const {
    std::string bytes(agent.state_size(), 0);
    const Status kept = agent.save_state(std::as_writable_bytes(std::span(bytes)));
    return kept ? bytes_of(bytes) : refusal(kept.error());
  }

  /// A handle on its policy, if a refit is due that nobody has claimed.
  val claim_refit() {
    return policy.background_refit().pending() && policy.claim_refit() ? handle_on(policy) : val::null();
  }

  Policy policy;
  std::shared_ptr<MemoryJournal> journal;
  Agent agent;
  Situation sensed;
  Action shown;
  Values decided;
};

val create_agent(const Policy& policy, std::shared_ptr<MemoryJournal> journal, const val& given) {
  if (journal && journal->journal().schema() != policy.schema())
    return refusal({"the journal was opened with another schema than the policy's", ErrorCode::other_schema});
  Agent::Options options{.seed = given["seed"].as<std::uint64_t>(),
                         .likeliest = given["likeliest"].isTrue(),
                         .journal = journal ? &journal->journal() : nullptr};
  const auto take = [&](const char* key, auto& option) {
    if (given[key].isNumber()) option = given[key].as<double>();
  };
  take("tickSeconds", options.pace.tick_seconds);
  take("ticksPerDecision", options.pace.ticks_per_decision);
  take("askBelow", options.ask_below);
  take("deterministicTicks", options.deterministic_ticks);
  return val(std::make_shared<Character>(policy, std::move(journal), options));
}

/// Held by a shared pointer, so that the garbage collector frees what is not disposed of.
template <class T>
emscripten::class_<T> collected(const char* name) {
  return emscripten::class_<T>(name).template smart_ptr<std::shared_ptr<T>>(name);
}

}  // namespace

EMSCRIPTEN_BINDINGS(understudy) {
  using emscripten::function;
  static_cast<void>(set_background({.paused = true, .host_runs_jobs = true}));

  function("refitted", refitted);
  function("learned", learned);
  function("shipped", shipped);
  function("conformed", conformed);
  function("createPolicy", create_policy);
  function("loadPolicy", load_policy);
  function("runJobs", run_jobs);

  collected<Policy::Refit>("Refit");
  collected<Policy>("Policy")
      .function(
          "spec", +[](const Policy& policy) { return spec_of(policy.schema()); })
      .function("hasSchema", has_schema)
      .function("toBytes", saved)
      .function("sampleCount", &Policy::sample_count)
      .function("freshCount", &Policy::fresh_count)
      .function("isShipped", &Policy::is_shipped)
      .function("openJournal", open_journal)
      .function("createAgent", create_agent)
      .function(
          "refitIsDue", +[](Policy& policy) { return policy.background_refit().pending(); })
      .function(
          "dropRequest", +[](Policy& policy) { policy.background_refit().cancel(); })
      .function("releaseRefit", &Policy::release_refit)
      .function(
          "beginRefit", +[](const Policy& p) { return std::make_shared<Policy::Refit>(p.begin_refit()); })
      .function("adopt", adopt);

  collected<MemoryJournal>("Journal").function(
      "toBytes", +[](MemoryJournal& journal) { return answer(journal.to_bytes(), bytes_of); });

  collected<Character>("Agent")
      .function("teach", &Character::teach)
      .function("act", &Character::act)
      .function("saveState", &Character::save_state)
      .function("claimRefit", &Character::claim_refit)
      .function(
          "policy", +[](const Character& c) { return handle_on(c.policy); })
      .function(
          "explain", +[](const Character& c) { return answer(c.agent.explain(c.sensed), reasons_of); })
      .function(
          "endEpisode", +[](Character& c) { return web::answer(c.agent.end_episode()); })
      .function(
          "wantsDemonstration", +[](const Character& c) { return c.agent.wants_demonstration(); })
      .function(
          "difficulty", +[](const Character& c) { return c.agent.difficulty(); })
      .function(
          "setDifficulty", +[](Character& c, float to) { return web::answer(c.agent.set_difficulty(to)); })
      .function(
          "learning", +[](const Character& c) { return c.agent.learning(); })
      .function(
          "setLearning", +[](Character& c, bool on) { c.agent.set_learning(on); })
      .function(
          "restoreState", +[](Character& c, const std::string& bytes) {
            return web::answer(c.agent.restore_state(std::as_bytes(std::span(bytes))));
          });
  function("adaptiveDifficulty", adaptive_difficulty);
}

}  // namespace understudy::web
