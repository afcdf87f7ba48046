#include "neural/tune.hpp"

#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/own_game.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "core/conform.hpp"
#include "datasets/goals_file.hpp"
#include "learner/tuning/tuning.hpp"
#include "studies/outside/series.hpp"
#include "studies/sparring.hpp"

namespace understudy::cli {
namespace {

namespace fs = std::filesystem;

struct Options {
  fs::path policy;
  std::string game;
  OwnGame own_game;
  std::vector<std::string> against;
  Inputs recordings = command_inputs();
  fs::path goals_file;
  std::vector<std::string> goals;
  TuneOptions tuning;
  Output output;
  bool json = false;
};

Goals goals_from(const Options& options, const std::vector<std::string>& rewards) {
  Goals goals = options.goals_file.empty() ? Goals{} : read_goals(options.goals_file, rewards);
  for (const std::string_view goal : options.goals) {
    const std::size_t sign = goal.find('=');
    const std::optional<double> weight =
        sign == std::string_view::npos ? 1 : parse_number(trimmed(goal.substr(sign + 1)));
    if (!weight) throw CLI::ValidationError("--goal", "give NAME or NAME=WEIGHT, not " + in_quotes(goal));
    goals[reward_named(goal.substr(0, sign), rewards)] = static_cast<float>(*weight);
  }
  return goals;
}

/// A line for each twentieth of the run, with the means over its rounds.
class Commentary {
 public:
  void operator()(std::span<const TuningRound> rounds, double done) {
    if (!told_) {
      told_ = rounds.size() - 1;
      if (*told_ > 0) std::cerr << "Resuming after round " << *told_ << ".\n";
      std::cerr << "Done   Time  Decisions  Reward an episode  Other choices than the clone's\n";
    }
    if (*told_ == rounds.size()) {
      if (!std::exchange(marking_, true))
        std::cerr << "Playing at each difficulty, to space the dial evenly.\n";
      return;
    }
    const bool trained = std::exchange(seen_, rounds.size()) == rounds.size();
    if (!trained && static_cast<int>(20 * done) == std::exchange(twentieths_, static_cast<int>(20 * done)))
      return;
    const std::span fresh = rounds.subspan(std::exchange(*told_, rounds.size()));
    double reward = 0;
    for (const TuningRound& round : fresh) reward += round.reward / static_cast<double>(fresh.size());
    const auto seconds = static_cast<int>(rounds.back().seconds);
    std::cerr << formatted("{:3.0f}% {:3}:{:02} {:10} {:18.2f}  {:.1f}%\n", 100 * done, seconds / 60,
                           seconds % 60, rounds.back().decisions, reward, 100 * rounds.back().departure);
  }

 private:
  std::optional<std::size_t> told_;
  std::size_t seen_ = 0;
  int twentieths_ = -1;
  bool marking_ = false;
};

MakeEnvironment in_our_game(const Policy& policy, Options& options) {
  const Game* game =
      options.game.empty() ? game_with(policy.schema(), policy.labels()) : &game_named(options.game);
  return at_place(options.policy.string(), [&] {
    if (game == nullptr) {
      throw Refusal(
          "it is not from one of our games; name its game with --program or --environment, or tune it "
          "with --from RECORDING");
    }
    if (!game->senses(policy.schema())) throw Refusal("this policy was not learned from " + options.game);
    if (options.against.empty()) options.against = usual_pool(*game, policy);
    return sparring(*game, policy, options.against);
  });
}

MakeEnvironment in_own_game(const Policy& policy, Options& options) {
  const auto program = options.own_game.open(&policy);
  check_policy_for(*program, policy, options.policy.string());
  if (outside::Caller::present()) options.tuning.threads = 1;
  if (options.against.empty()) {
    if (const auto usual = outside::opponent_in(*program, "")) options.against = {usual->name};
  }
  return outside::sparring(program, policy.step_seconds().value_or(0), options.against);
}

Result<Policy> tune_by_playing(const Policy& policy, Options& options) {
  const MakeEnvironment make = (options.own_game.given() ? in_own_game : in_our_game)(policy, options);
  TuneOptions& tuning = options.tuning;
  tuning.goals = goals_from(options, make()->rewards());
  tuning.setting = listed(options.against);
  tuning.checkpoint = options.output.path.string() + ".checkpoint";
  tuning.report = Commentary();
  std::cerr << "Tuning" << (tuning.setting.empty() ? "" : " against ") << tuning.setting
            << ". If it is stopped, the same command resumes it.\n";
  return tune(policy, make, tuning);
}

Result<Policy> tune_by_reading(const Policy& policy, Options& options) {
  options.tuning.goals = goals_from(options, {"reward"});
  const Result<Recording> rewarded = conform(load_inputs(options.recordings), policy.schema());
  if (!rewarded) return Error{"the recordings do not fit it: " + rewarded.error().message};
  return tune(policy, *rewarded, options.tuning);
}

void print_tuning(const Tuning& tuning, const Options& options) {
  using Json = nlohmann::ordered_json;
  Json report{
      {"policy", options.output.path.string()}, {"against", options.against}, {"rounds", Json::array()}};
  std::vector<std::string> goals;
  for (const auto& [name, weight] : tuning.goals) {
    report["goals"][name] = widened(weight);
    goals.push_back(name);
  }
  for (const TuningRound& round : tuning.rounds) {
    report["rounds"].push_back({{"decisions", round.decisions},
                                {"seconds", round.seconds},
                                {"reward", widened(round.reward)},
                                {"departure", widened(round.departure)}});
  }
  if (options.json) return print_json(report);
  std::cout << formatted(
      "Wrote {}, tuned for {}. At difficulty 0 it is the clone; give "
      "'match' or 'act' a --difficulty from -1 to 1.\n",
      options.output.path.string(), listed(goals));
}

void run(Options options) {
  std::vector<fs::path> inputs = options.recordings.all_files();
  inputs.push_back(options.policy);
  inputs.push_back(options.goals_file);
  inputs.insert(inputs.end(), options.against.begin(), options.against.end());
  std::erase_if(inputs, [](const fs::path& input) { return !fs::exists(input); });
  options.output.check({policy_magic}, inputs);
  const Policy policy = must(Policy::load(options.policy));
  const Result<Policy> tuned =
      options.recordings.files.empty() ? tune_by_playing(policy, options) : tune_by_reading(policy, options);
  if (!tuned) throw Refusal(options.policy.string() + ": " + tuned.error().message);
  options.output.save(*tuned, {options.policy});
  if (!options.tuning.checkpoint.empty()) fs::remove(options.tuning.checkpoint);
  print_tuning(*tuned->tuning(), options);
}

void define(Command& command, Options& options) {
  TuneOptions& tuning = options.tuning;
  command.required("policy", options.policy, "X.policy, which is not changed");
  add_output_options(command, options.output, "The tuned policy to write");
  command.option("--game", options.game, "[the one that it was taught in]");
  options.own_game.add_options(command);
  command.list("--against", options.against, "A pool of opponents, named as for match [its teacher]");
  command
      .option("--from", options.recordings.files, "Tune from recordings that hold rewards, and play nothing")
      ->excludes("--against", "--program", "--environment");
  command.list("--actions", options.recordings.columns.actions, "The action columns, if those are tables");
  command.option("--goals", options.goals_file, "A TOML file of weights, such as keep_the_ball = 0.5");
  command.repeatable("--goal", options.goals, "NAME or NAME=WEIGHT [the game's first: score, or yards]");
  command.number("--minutes", tuning.minutes, 0.001, 10'080.0, "By the clock");
  command
      .number("--decisions", tuning.decisions, 1.0, 1e15,
              "Stop after so many instead, for the same result every time")
      ->excludes("--minutes");
  command.number("--loyalty", tuning.regimen.kl_penalty, 0.0, 1000.0, "How closely to keep to the clone");
  command.defaulted("--rate", tuning.regimen.rate, "The learning rate")->check(CLI::PositiveNumber);
  command.defaulted("--seed", tuning.seed);
  command.threads(tuning.threads);
  command.json(options.json);
}

const bool added =
    add_command("tune", "Widen a policy's difficulty dial, toward goals that you weight", define, run);

}  // namespace
}  // namespace understudy::cli
