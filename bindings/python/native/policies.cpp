#include "bindings/python/native/values.hpp"
#include "datasets/inputs.hpp"
#include "learner/inspect.hpp"
#include "sdk/agent.hpp"
#include "sdk/server.hpp"

namespace understudy::python {
namespace {

struct Character {
  Character(const Policy& policy, std::optional<double> tick_seconds, unsigned ticks_per_decision,
            std::uint64_t seed, bool likeliest, const OpenJournal* open, float ask_below,
            std::optional<unsigned> deterministic_ticks)
      : journal(open != nullptr ? open->get() : nullptr),
        agent(policy, {{tick_seconds, ticks_per_decision},
                       seed,
                       likeliest,
                       journal.get(),
                       ask_below,
                       deterministic_ticks}),
        seen(policy.schema()),
        done(policy.schema()) {}

  template <auto how>
  void teach(const Named& situation, const Named& action) {
    fill(seen, situation);
    fill(done, action);
    must((agent.*how)(seen, done));
  }

  std::pair<Named, float> act(const Named& situation) {
    fill(seen, situation);
    const Decision& decision = agent.act(seen);
    must(decision.status);
    return {action_dict(seen.schema(), decision.action.values()), decision.quality};
  }

  std::shared_ptr<Journal> journal;
  Agent agent;
  Situation seen;
  Action done;
};

Named explanation(const Policy& policy, const Named& sensors, float difficulty) {
  const nb::object dict = nb::module_::import_("builtins").attr("dict");
  Situation situation(policy.schema());
  fill(situation, sensors);
  const Explanation why = must(explain(policy, situation, difficulty));
  nb::dict parts;
  for (const Explanation::Part& part : why.parts) {
    nb::dict influences;
    nb::list alternatives;
    nb::list moments;
    for (const auto& [sensor, share] : part.sensors) influences[sensor.c_str()] = share;
    for (const Explanation::Alternative& other : part.alternatives)
      alternatives.append(dict("value"_a = value_of(*policy.schema().actuator(part.actuator), other.value),
                               "share"_a = other.share, "anchor"_a = other.anchor));
    for (const Moment& moment : part.moments)
      moments.append(dict("recording"_a = moment.recording, "episode"_a = moment.episode,
                          "time"_a = moment.sample.time, "mirrored"_a = moment.mirrored));
    parts[part.actuator.c_str()] =
        dict("reason"_a = part.reason, "quality"_a = part.quality, "zoom_level"_a = part.zoom_level,
             "sensors"_a = influences, "alternatives"_a = alternatives, "moments"_a = moments);
  }
  Named answer;
  answer["action"] = action_dict(policy.schema(), why.action.values());
  answer["quality"] = why.quality;
  answer["unfamiliar_sensor"] = why.unfamiliar_sensor;
  answer["actuators"] = parts;
  return answer;
}

void bind_server(nb::module_& module) {
  using Names = std::vector<std::string>;
  nb::class_<Server::Match>(module, "Match")
      .def_ro("seed", &Server::Match::seed, "All the match's chance should follow from this.")
      .def_prop_ro(
          "scripts",
          [](const Server::Match& match) {
            const auto script = [&](std::size_t side) {
              return match.scripts[side] == Server::Match::driven ? std::nullopt
                                                                  : std::optional(match.scripts[side]);
            };
            return std::pair(script(0), script(1));
          },
          "For each side, the index of the script that plays it and calls watch, or None to call act.");
  nb::class_<Server>(module, "Server", "Lets match, compare, tune and record drive a game.")
      .def(nb::init<>())
      .def_prop_ro("wanted", &Server::wanted, "Whether a command started this process.")
      .def_prop_ro("wanted_schema", &Server::wanted_schema, "For a game that can take any.")
      .def(
          "next_match",
          [](Server& server, Character& first, Character* second, Names scripts, Names rewards) {
            return must(server.next_match({{&first.agent, second != nullptr ? &second->agent : nullptr},
                                           std::move(scripts),
                                           std::move(rewards)}));
          },
          "first"_a, "second"_a = nb::none(), nb::kw_only(), "scripts"_a = nb::list(),
          "rewards"_a = nb::list(), Unhurried(),
          "Ends any match in progress, and waits for the next. It takes an agent for each side.")
      .def(
          "join",
          [](Server& server, Character& character, unsigned side) {
            must(server.join(character.agent, side));
          },
          "agent"_a, "side"_a = 0, "Adds another agent to a side, for this match.")
      .def("end_match", [](Server& server) { must(server.end_match()); });
}

}  // namespace

void bind_policies(nb::module_& module) {
  nb::class_<Policy> policies(module, "Policy",
                              "What was learned, with its samples. Any number of agents may share one.");
  bind_tuning(module, policies);
  policies
      .def(nb::new_([](const Schema& schema, std::uint64_t max_samples) {
             return Policy(schema, {.max_samples = max_samples});
           }),
           "schema"_a, "max_samples"_a = 0)
      .def_static(
          "learn",
          [](Recording recording, std::uint64_t seed, std::uint64_t max_samples,
             std::optional<std::uint32_t> reaction_delay) {
            const nb::gil_scoped_release others_may_run;
            return must(Policy::learn(std::move(recording), {seed, reaction_delay, max_samples}));
          },
          "recording"_a, "seed"_a = 1, "max_samples"_a = 0, "reaction_delay"_a = nb::none())
      .def_static(
          "load", [](const std::filesystem::path& path) { return must(Policy::load(path)); }, "path"_a,
          Unhurried())
      .def_static(
          "from_bytes",
          [](const nb::bytes& bytes) { return must(Policy::from_bytes({bytes.c_str(), bytes.size()})); },
          "data"_a)
      .def(
          "save",
          [](const Policy& policy, const std::filesystem::path& path, bool replace) {
            must(policy.save(path, force_of(replace), reread));
          },
          "path"_a, "replace"_a = false, Unhurried())
      .def("to_bytes",
           [](const Policy& policy) {
             const std::string bytes = policy.to_bytes();
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def(
          "shipped", [](const Policy& policy) { return must(policy.shipped()); }, Unhurried(),
          "The model alone: small, with no samples or labels, and deciding as this policy does.")
      .def(
          "calibrated",
          [](const Policy& policy, const Recording& shadowed) { return must(policy.calibrated(shadowed)); },
          "shadowed"_a, Unhurried(),
          "A copy that acts alike, with its quality fitted to its own situations and the teacher's actions "
          "there.")
      .def_prop_ro("schema", &Policy::schema)
      .def_prop_ro("sample_count", &Policy::sample_count)
      .def("teaching", &Policy::teaching, "Every sample that it holds.")
      .def("explain", &explanation, "situation"_a, "difficulty"_a = 0.0,
           "The likeliest action, and what lies behind it.");

  nb::class_<Character>(module, "Agent", "One character. On each tick call watch, correct or act.")
      .def(nb::init<const Policy&, std::optional<double>, unsigned, std::uint64_t, bool, const OpenJournal*,
                    float, std::optional<unsigned>>(),
           "policy"_a, nb::kw_only(), "tick_seconds"_a = nb::none(), "ticks_per_decision"_a = 1, "seed"_a = 0,
           "likeliest"_a = false, "journal"_a = nb::none(), "ask_below"_a = 0.5,
           "deterministic_ticks"_a = nb::none())
      .def("watch", &Character::teach<&Agent::watch>, "situation"_a, "action"_a,
           "The teacher drove, and the policy learns at once.")
      .def("correct", &Character::teach<&Agent::correct>, "situation"_a, "action"_a,
           "The teacher took over. It outranks older teaching here.")
      .def("act", &Character::act, "situation"_a, "The policy's action, and its quality.")
      .def(
          "reward",
          [](Character& character, float amount, std::string_view name) {
            must(character.agent.reward(amount, name));
          },
          "amount"_a, "name"_a = Agent::score, "What its side has just earned. Call it after the tick.")
      .def(
          "shadow",
          [](Character& character, const Named& action) {
            fill(character.done, action);
            must(character.agent.shadow(character.done));
          },
          "action"_a, "After act, what the teacher would have done.")
      .def("end_episode", [](Character& character) { must(character.agent.end_episode()); })
      .def(
          "finish_learning", [](Character& character) { must(character.agent.finish_learning()); },
          Unhurried(), "Learns from every sample now, on all cores.")
      .def(
          "cancel_learning", [](Character& character) { character.agent.cancel_learning(); },
          "Drops the refit in progress. Its samples go into the next.")
      .def_prop_rw(
          "learning", [](const Character& character) { return character.agent.learning(); },
          [](Character& character, bool on) { character.agent.set_learning(on); },
          "While it is off, watch and correct only record to the journal.")
      .def_prop_rw(
          "difficulty", [](const Character& character) { return character.agent.difficulty(); },
          [](Character& character, float difficulty) { must(character.agent.set_difficulty(difficulty)); },
          "From -1 to 1. At 0 it is exactly the clone.")
      .def_prop_ro("wants_demonstration",
                   [](const Character& character) { return character.agent.wants_demonstration(); })
      .def_prop_ro("policy", [](const Character& character) { return character.agent.policy(); });
  bind_server(module);

  constexpr BackgroundOptions usual;
  module.def(
      "set_background",
      [](double share, std::uint64_t max_samples, bool paused, bool host_runs_jobs) {
        must(set_background({share, max_samples, paused, host_runs_jobs}));
      },
      nb::kw_only(), "share"_a = usual.share, "max_samples"_a = usual.max_samples, "paused"_a = usual.paused,
      "host_runs_jobs"_a = usual.host_runs_jobs, Unhurried(),
      "How every policy is refitted while it is taught live.");
  module.def("run_background_job", &run_background_job, Unhurried(),
             "Runs one job on this thread. False if none is due.");
  module.def("adaptive_difficulty", &adaptive_difficulty, "lead"_a, "margin"_a = 1.0,
             "The difficulty that keeps a match close, given how far the agent's side leads.");
}

}  // namespace understudy::python
