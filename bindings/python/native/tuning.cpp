#include "learner/tuning/tuning.hpp"

#include <nanobind/stl/function.h>

#include "bindings/python/native/values.hpp"
#include "common/text.hpp"
#include "neural/baselines.hpp"
#include "neural/tune.hpp"
#include "studies/sparring.hpp"

namespace understudy::python {
namespace {

using Factory = nb::typed<nb::callable, nb::any()>;

/// An `understudy.Environment`. Python runs one thread at a time, so these are all played on the caller's.
class Outside final : public Environment {
 public:
  Outside(nb::object game, const Schema& schema)
      : game_(std::move(game)),
        rewards_(nb::cast<std::vector<std::string>>(game_.attr("rewards"))),
        step_{Situation(schema)} {}

  std::vector<std::string> rewards() const override { return rewards_; }
  const Step& reset(std::uint64_t seed) override { return read(game_.attr("reset")(seed >> 33)); }
  const Step& step(const Action& action) override {
    return read(game_.attr("step")(action_dict(action.schema(), action.values())));
  }

 private:
  const Step& read(const nb::object& step) {
    if (!nb::hasattr(step, "situation")) throw Refusal("reset and step must return an understudy.Step");
    fill(step_.situation, nb::cast<Named>(step.attr("situation")));
    read_rewards(step.attr("rewards"));
    step_.ending = nb::bool_(step.attr("terminated"))  ? Ending::terminated
                   : nb::bool_(step.attr("truncated")) ? Ending::truncated
                                                       : Ending::unfinished;
    step_.agent = nb::cast<std::size_t>(step.attr("agent"));
    return step_;
  }

  /// By name, or one for each of the environment's in order.
  void read_rewards(const nb::object& given) {
    step_.rewards.assign(rewards_.size(), 0);
    if (!nb::hasattr(given, "items")) {
      const Values amounts = values_of("rewards", given);
      if (!amounts.empty() && amounts.size() != rewards_.size())
        throw Refusal("a step has " + counted(amounts.size(), "reward") + "; give one for each of " +
                      listed(rewards_));
      std::ranges::copy(amounts, step_.rewards.begin());
      return;
    }
    for (const nb::handle item : given.attr("items")()) {
      const std::string name = nb::str(nb::object(item[0])).c_str();
      const auto found = std::ranges::find(rewards_, name);
      if (found == rewards_.end())
        throw Refusal("the reward '" + name + "' is not among the environment's rewards");
      step_.rewards[found - rewards_.begin()] = nb::cast<float>(nb::float_(nb::object(item[1])));
    }
  }

  nb::object game_;
  std::vector<std::string> rewards_;
  Step step_;
};

MakeEnvironment outside(const Factory& make, const Schema& schema, TuneOptions& options) {
  options.threads = 1;
  return [make, schema] { return std::make_unique<Outside>(make(), schema); };
}

/// Lets Ctrl+C stop a run between rounds.
void heed_signals(std::span<const TuningRound> /*rounds*/, double /*done*/) {
  const nb::gil_scoped_acquire python;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

TuneOptions options_of(const std::optional<Goals>& goals, double minutes,
                       std::optional<std::uint64_t> decisions, std::uint64_t seed,
                       const std::optional<std::filesystem::path>& checkpoint,
                       const std::optional<PpoOptions>& regimen) {
  return {.goals = goals.value_or(Goals{}),
          .minutes = minutes,
          .decisions = decisions,
          .seed = seed,
          .regimen = regimen.value_or(PpoOptions{}),
          .checkpoint = checkpoint.value_or(""),
          .report = heed_signals};
}

struct Baseline {
  Cloned<Driver> driver;
  std::vector<TuningRound> rounds;

  Named act(const Named& sensors) {
    Situation situation(driver->schema());
    fill(situation, sensors);
    const Decision& decision = driver->decide(situation);
    must(decision.status);
    return action_dict(driver->schema(), decision.action.values());
  }
};

}  // namespace

void bind_tuning(nb::module_& module, nb::class_<Policy>& policy) {
  nb::class_<TuningRound>(module, "TuningRound")
      .def_ro("decisions", &TuningRound::decisions, "Since tuning began.")
      .def_ro("seconds", &TuningRound::seconds, "Since tuning began.")
      .def_ro("reward", &TuningRound::reward, "In an episode, weighted by the goals.")
      .def_ro("departure", &TuningRound::departure, "The share of its choices that were not the clone's.");

  constexpr PpoOptions usual;
  nb::class_<PpoOptions>(module, "Regimen", "The settings of PPO.")
      .def(nb::new_([](std::size_t decisions, std::size_t lanes, std::size_t epochs, std::size_t batches,
                       double rate, float discount, float trust, double kl_penalty) {
             return PpoOptions{decisions, lanes, epochs, batches, rate, discount, trust, kl_penalty};
           }),
           nb::kw_only(), "decisions_a_round"_a = usual.decisions_a_round, "lanes"_a = usual.lanes,
           "epochs"_a = usual.epochs, "batches"_a = usual.batches, "rate"_a = usual.rate,
           "discount"_a = usual.discount, "trust"_a = usual.trust, "loyalty"_a = usual.kl_penalty);
  nb::class_<TuneOptions>(module, "TuneOptions", "What to tune for, and for how long.")
      .def(nb::new_(&options_of), nb::kw_only(), "goals"_a = nb::none(), "minutes"_a = TuneOptions{}.minutes,
           "decisions"_a = nb::none(), "seed"_a = 1, "checkpoint"_a = nb::none(), "regimen"_a = nb::none());

  policy
      .def(
          "tune",
          [](const Policy& clone, const Factory& make, TuneOptions options) {
            const MakeEnvironment game = outside(make, clone.schema(), options);
            return must(tune(clone, game, options));
          },
          "make_environment"_a, "options"_a, "A new policy with a difficulty dial, from playing your game.")
      .def(
          "tune_against",
          [](const Policy& clone, const std::vector<std::string>& pool, TuneOptions options,
             std::string_view game) {
            options.setting = listed(pool);
            return must(tune(clone, sparring(game_named(game), clone, pool), options));
          },
          "pool"_a, "options"_a, "game"_a = default_game().info.name, Unhurried(),
          "The same in one of our games, on every core.")
      .def(
          "tune_from",
          [](const Policy& clone, const Recording& rewarded) { return must(tune(clone, rewarded)); },
          "recording"_a, Unhurried(), "The same from the rewards in a recording.")
      .def_prop_ro("tuning_rounds", [](const Policy& tuned) {
        return tuned.tuning() ? tuned.tuning()->rounds : std::vector<TuningRound>{};
      });

  nb::class_<Baseline>(module, "ScratchPolicy", "A baseline: PPO with no teaching.")
      .def(nb::new_([](const Schema& schema, const Factory& make, TuneOptions options) {
             const MakeEnvironment game = outside(make, schema, options);
             FromScratch trained = must(train_from_scratch({schema}, game, options));
             return Baseline{std::move(trained.driver), std::move(trained.rounds)};
           }),
           "schema"_a, "make_environment"_a, "options"_a)
      .def("act", &Baseline::act, "situation"_a, "Its likeliest action.")
      .def_ro("rounds", &Baseline::rounds);
}

}  // namespace understudy::python
