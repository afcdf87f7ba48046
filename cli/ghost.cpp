#include "studies/ghost.hpp"

#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "engine/agent_driver.hpp"
#include "learner/inspect.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
  std::filesystem::path policy;
  Inputs tracking = command_inputs();
  std::optional<double> seconds;
  bool together = false;
  bool carriers = false;
  std::map<std::string, bool> tune;  ///< By the baseline's name.
  bool json = false;
};

Json report_on(const GhostStudy& study, const Game& game, const Policy& policy, const Options& options) {
  Json report{{"players", 0}, {"plays", study.plays.size()}, {"unit", game.unit() == 1 ? "metres" : "yards"}};
  if (!options.together) report["seconds"] = study.options.seconds;
  const auto json_of = [&](const Coverage& coverage) {
    return Json{{"separation", coverage.separation / game.unit()},
                {"target_separation", coverage.target_separation / game.unit()},
                {"uncovered", coverage.uncovered}};
  };
  const auto add = [&](const std::string& name, const GhostModel& model) {
    const GhostErrors errors = measure(study, model, progress_bar("Ghosting"));
    if (errors.players == 0) {
      throw Refusal(
          formatted("{}: no player who matches --role and --where is tracked for {} s of live play with the "
                    "ball in sight",
                    options.tracking.files.front().string(), study.options.seconds));
    }
    report["players"] = errors.players;
    report["models"][name] = {{"mean_error", errors.mean / game.unit()},
                              {"final_error", errors.final / game.unit()}};
    if (options.together) report["models"][name].update(json_of(errors.coverage));
  };
  const bool has_plans = summarise(policy).parts[0].miss.has_value();
  add("learned", learned_ghost(*agent_driver(policy, game.decision_seconds(), has_plans)));
  if (has_plans) add("learned_drawn", learned_ghost(*agent_driver(game, policy)));
  for (Baseline& baseline : game.info.tracking->baselines(options.together)) {
    if (options.carriers) break;
    if (options.tune.at(baseline.name))
      baseline = tuned(baseline, study, progress_bar("Tuning " + baseline.name));
    add(baseline.name, baseline.model());
    for (const auto& setting : baseline.settings)
      report[baseline.name + "_settings"][setting.name] = setting.value;
  }
  add("constant_velocity", constant_velocity_ghost());
  if (options.together) report["real"] = json_of(measure(study, {}).coverage);
  return report;
}

void print_row(std::string_view name, const Json& figures, bool with_coverage) {
  const auto cell = [&](const char* key, int width) {
    std::cout << formatted(
        "{:>{}}", figures.contains(key) ? formatted("{:.2f}", figures[key].get<double>()) : "", width);
  };
  std::cout << formatted("{:<18}", name);
  cell("mean_error", 6);
  cell("final_error", 8);
  if (with_coverage) {
    for (const char* key : {"separation", "target_separation", "uncovered"}) cell(key, 12);
  }
  std::cout << '\n';
}

void print_text(const Json& report, const Options& options, bool in_plays) {
  const std::string stretch = options.together ? "replaced together until the pass arrives"
                                               : formatted("for {} s from the {}", *options.seconds,
                                                           options.carriers ? "hand-off or catch" : "snap");
  std::cout << (in_plays
                    ? formatted("{} in {}, {}", counted(report["players"], "player"),
                                counted(report["plays"], "play"), stretch)
                    : formatted("{} of {} s each", counted(report["players"], "ghost"), *options.seconds))
            << formatted(". Error in {}:\n{:<18}{:>6}{:>8}{}\n", report["unit"].get<std::string>(), "",
                         "mean", "final", options.together ? "  separation   of target   uncovered" : "");
  for (const auto& [name, figures] : report["models"].items()) print_row(name, figures, options.together);
  if (options.together) print_row("real defence", report["real"], true);
  for (const auto& [rule, tune] : options.tune) {
    if (!tune) continue;
    std::cout << '\n' << rule << "_settings\n";
    for (const auto& [name, value] : report[rule + "_settings"].items())
      std::cout << formatted("  {:<16}{:.4g}\n", name, value.get<double>());
  }
}

void run(Options options) {
  using Phase = GhostOptions::Phase;
  if (options.carriers && options.tracking.roles.empty()) options.tracking.roles = {"RB", "WR", "TE"};
  const Policy policy = must(Policy::load(options.policy));  // Before the tracking, which takes long to read.
  TrackingSet set = load_tracking(options.tracking);
  const Game& game = game_for(set.sport);
  const TrackedSport& sport = *game.info.tracking;
  if (sport.coverage == nullptr && (options.together || options.carriers))
    throw CLI::ValidationError(formatted("--together and --carriers are not for {}", game.name()));
  for (const auto& [rule, tune] : options.tune) {
    if (tune && std::ranges::count(sport.baselines(false), rule, &Baseline::name) == 0)
      throw CLI::ValidationError(formatted("--tune-{} is not for {}", rule, game.name()));
  }
  check_policy_for(game, policy, options.policy);
  options.seconds = options.seconds.value_or(sport.ghost_seconds);
  const Phase phase = options.together   ? Phase::to_pass
                      : options.carriers ? Phase::carrying
                                         : Phase::from_snap;
  GhostStudy study{std::move(set.plays),
                   {options.tracking.filter(set.sport), *options.seconds, phase, options.together}};
  study.keep_usable(set.left_out);
  std::cerr << set.left_out.report();
  if (study.plays.empty())
    throw Refusal(options.tracking.files.front().string() + ": no play is left to measure");
  Json report = report_on(study, game, policy, options);
  report["plays_left_out"] = set.left_out.count();
  if (!options.json) return print_text(report, options, sport.coverage != nullptr);
  print_json(report, 2);
}

void define(Command& command, Options& options) {
  command.required("policy", options.policy, "A policy learned from the same sport");
  add_tracking_options(command, options.tracking);
  command.number("--seconds", options.seconds, 0.1, 60.0, "How long each ghost plays [3; in soccer 5]");
  command.flag("--together", options.together, "Replace them all at once, until the pass arrives")
      ->excludes("--seconds");
  command.flag("--carriers", options.carriers, "Replace the ball carrier, from the hand-off or catch")
      ->excludes("--together");
  for (const Game* game : games()) {
    if (game->info.tracking == nullptr) continue;
    for (const Baseline& rule : game->info.tracking->baselines(false)) {
      const std::string help = "Fit the " + rule.name + " rule's settings to this tracking first";
      command.flag("--tune-" + rule.name, options.tune[rule.name], help)->excludes("--carriers");
    }
  }
  command.json(options.json);
}

const bool added = add_command(
    "ghost", "Put a policy in tracked players' places and measure how far it strays", define, run);

}  // namespace
}  // namespace understudy::cli
