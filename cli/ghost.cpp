#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/progress.hpp"
#include "datasets/format.hpp"
#include "datasets/match_files.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"
#include "sim/agent_driver.hpp"
#include "sim/policy_for.hpp"
#include "studies/match_ghosts.hpp"

namespace understudy::cli::ghost_command {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
  std::filesystem::path policy;
  TrackingInputs tracking;
  std::optional<double> seconds;
  bool together = false;
  bool carriers = false;
  bool tune_cover = false;
  bool tune_zone = false;
  bool tune_formation = false;
  bool json = false;
};

double yards(double metres) {
  return metres / metres_per_yard;
}

Json json_of(const Coverage& coverage) {
  return {{"separation", yards(coverage.separation)},
          {"target_separation", yards(coverage.target_separation)},
          {"uncovered", coverage.uncovered}};
}

Json report_on(const GhostStudy& study, const Policy& policy, const Options& options) {
  Json report{{"players", 0}, {"plays", study.plays.size()}};
  if (!options.together) report["seconds"] = study.seconds;
  const auto add = [&](const std::string& name, const GhostModel& model) {
    const GhostErrors errors = measure(study, model, progress_bar("Ghosting"));
    report["players"] = errors.players;
    report["models"][name] = {{"mean_error", yards(errors.mean)}, {"final_error", yards(errors.final)}};
    if (options.together) report["models"][name].update(json_of(errors.coverage));
  };
  const auto add_baseline = [&](const std::string& name, Baseline baseline, bool tune) {
    if (tune) baseline = tuned(baseline, study, progress_bar("Tuning " + name));
    add(name, baseline.model());
    for (const auto& setting : baseline.settings) report[name + "_settings"][setting.name] = setting.value;
  };
  add("learned", learned_ghost(*agent_driver(game_named("football"), policy)));
  if (!options.carriers) {
    add_baseline("cover", cover_baseline(options.together), options.tune_cover);
    add_baseline("zone", zone_baseline(options.together), options.tune_zone);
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

void print_settings(const Json& report, const char* key) {
  std::cout << '\n' << key << '\n';
  for (const auto& [name, value] : report[key].items())
    std::cout << formatted("  {:<16}{:.4g}\n", name, value.get<double>());
}

void print_text(const Json& report, const Options& options) {
  const std::string stretch = options.together ? "replaced together until the pass arrives"
                                               : formatted("for {} s from the {}", *options.seconds,
                                                           options.carriers ? "hand-off or catch" : "snap");
  std::cout << formatted("{} in {}, {}. Error in yards:\n{:<18}{:>6}{:>8}{}\n",
                         counted(report["players"], "player"), counted(report["plays"], "play"), stretch, "",
                         "mean", "final", options.together ? "  separation   of target   uncovered" : "");
  for (const auto& [name, figures] : report["models"].items()) print_row(name, figures, options.together);
  if (options.together) print_row("real defence", report["real"], true);
  if (options.tune_cover) print_settings(report, "cover_settings");
  if (options.tune_zone) print_settings(report, "zone_settings");
}

void run_on_soccer(const Options& options, const std::vector<std::filesystem::path>& files) {
  if (options.together || options.carriers || options.tune_cover || options.tune_zone)
    throw CLI::ValidationError("--together, --carriers, --tune-cover and --tune-zone are for football");
  check_all_used(options.tracking.files, files);
  const Policy policy = load_policy_for(game_named("soccer-11"), options.policy);
  MatchGhostStudy study{{}, options.tracking.pick(), options.seconds.value_or(5)};
  for (const auto& file : files) study.matches.push_back(read_match(file, progress_bar("Reading")));
  Baseline formation = formation_baseline();
  if (options.tune_formation)
    formation = tuned(
        formation, [&](const GhostModel& model) { return measure(study, model).mean; },
        progress_bar("Tuning"));
  Json report{{"players", 0}, {"seconds", study.seconds}, {"unit", "metres"}};
  for (const auto& [name, model] :
       {std::pair{"learned", learned_ghost(*agent_driver(game_named("soccer-11"), policy))},
        {"formation", formation.model()},
        {"constant_velocity", constant_velocity_ghost()}}) {
    const GhostErrors errors = measure(study, model, progress_bar("Ghosting"));
    if (errors.players == 0) {
      throw Refusal(
          formatted("{}: no player who matches --role and --where is tracked for {} s of live play with the "
                    "ball in sight",
                    files.front().string(), study.seconds));
    }
    report["players"] = errors.players;
    report["models"][name] = {{"mean_error", errors.mean}, {"final_error", errors.final}};
  }
  for (const auto& setting : formation.settings) report["formation_settings"][setting.name] = setting.value;
  if (options.json) {
    std::cout << report.dump(2) << '\n';
    return;
  }
  std::cout << formatted("{} of {} s each. Error in metres:\n{:<18}{:>6}{:>8}\n",
                         counted(report["players"], "ghost"), study.seconds, "", "mean", "final");
  for (const auto& [name, figures] : report["models"].items()) print_row(name, figures, false);
  if (options.tune_formation) print_settings(report, "formation_settings");
}

void run(Options options) {
  if (const auto matches = matches_in(options.tracking.files); !matches.empty())
    return run_on_soccer(options, matches);
  if (options.tune_formation) throw CLI::ValidationError("--tune-formation is for soccer");
  options.seconds = options.seconds.value_or(3);
  const Policy policy = load_policy_for(game_named("football"), options.policy);
  if (options.carriers && options.tracking.roles.empty()) options.tracking.roles = {"RB", "WR", "TE"};
  TrackingSet set = load_tracking(options.tracking);
  GhostStudy study{std::move(set.plays), options.tracking.filter(), *options.seconds};
  study.together = options.together;
  if (options.together) study.stretch = GhostStudy::Stretch::to_pass;
  if (options.carriers) study.stretch = GhostStudy::Stretch::carrying;
  study.keep_usable(set.left_out);
  std::cerr << set.left_out.report();
  if (study.plays.empty()) {
    throw Refusal(options.tracking.files.front().string() + ": no play is left to measure");
  }
  Json report = report_on(study, policy, options);
  report["plays_left_out"] = set.left_out.count();
  if (!options.json) return print_text(report, options);
  std::cout << report.dump(2) << '\n';
}

const bool added = add_command(
    "ghost", "Put a policy in tracked players' places and measure how far it strays", [](CLI::App& command) {
      const auto options = std::make_shared<Options>();
      command.add_option("policy", options->policy, "A policy learned from the same sport")->required();
      add_tracking_options(command, options->tracking);
      command.add_option("--seconds", options->seconds, "How long each ghost plays [3; in soccer 5]")
          ->check(CLI::Range(0.1, 60.0));
      command.add_flag("--together", options->together, "Replace them all at once, until the pass arrives")
          ->excludes("--seconds");
      command.add_flag("--tune-cover", options->tune_cover,
                       "Fit the cover rule's settings to these plays first");
      command.add_flag("--tune-zone", options->tune_zone,
                       "Fit the zone rule's settings to these plays first");
      command.add_flag("--tune-formation", options->tune_formation,
                       "Fit the formation rule's settings to this soccer first");
      command
          .add_flag("--carriers", options->carriers, "Replace the ball carrier, from the hand-off or catch")
          ->excludes("--together", "--tune-cover", "--tune-zone");
      command.add_flag("--json", options->json, "Print one JSON document");
      command.callback([options] { run(*options); });
    });

}  // namespace
}  // namespace understudy::cli::ghost_command
