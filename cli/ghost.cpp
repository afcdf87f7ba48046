#include "studies/ghost.hpp"

#include <format>
#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/progress.hpp"
#include "datasets/refusal.hpp"
#include "sdk/performer.hpp"
#include "sim/game.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::filesystem::path policy;
  TrackingInputs tracking;
  double seconds = 3;
  bool tune_cover = false;
  bool json = false;
};

void run(const Options& options) {
  const Policy policy = must(Policy::load(options.policy));
  if (policy.schema() != game_named("football").schema()) {
    throw Refusal(options.policy.string() + ": it is not a football policy; learn one from tracking");
  }
  TrackingSet set = load_tracking(options.tracking);
  GhostStudy study{std::move(set.plays), options.tracking.filter(), options.seconds};
  study.keep_usable(set.left_out);
  std::cerr << set.left_out.report();
  if (study.plays.empty())
    throw Refusal(options.tracking.files.front().string() + ": no play is left to measure");

  const CoverSettings cover =
      options.tune_cover ? tune_cover(study, progress_bar("Tuning cover")) : CoverSettings{};
  const std::vector<std::pair<std::string, GhostErrors>> results{
      {"learned", measure(study, learned_ghost(Performer(policy)), progress_bar("Ghosting"))},
      {"cover", measure(study, cover_ghost(cover))},
      {"constant_velocity", measure(study, constant_velocity_ghost())}};

  const auto yards = [](double metres) { return metres / metres_per_yard; };
  const std::size_t players = results.front().second.players;
  nlohmann::ordered_json report{{"players", players},
                                {"plays", study.plays.size()},
                                {"plays_left_out", set.left_out.count()},
                                {"seconds", options.seconds}};
  std::string text =
      std::format("{} players in {} plays, for {} s from the snap. Error in yards:\n{:<18}{:>6}{:>8}\n",
                  players, study.plays.size(), options.seconds, "", "mean", "final");
  for (const auto& [name, errors] : results) {
    report["models"][name] = {{"mean_error", yards(errors.mean)}, {"final_error", yards(errors.final)}};
    text += std::format("{:<18}{:>6.2f}{:>8.2f}\n", name, yards(errors.mean), yards(errors.final));
  }
  report["cover_settings"] = {
      {"distance", yards(cover.distance)}, {"speed", yards(cover.speed)}, {"closing", yards(cover.closing)}};
  text += std::format(
      "Cover keeps {:.3g} yd off the nearest receiver, runs at up to {:.3g} yd/s and closes at {:.3g}.",
      yards(cover.distance), yards(cover.speed), yards(cover.closing));
  std::cout << (options.json ? report.dump(2) : text) << '\n';
}

const bool added = add_command(
    "ghost", "Put a policy in tracked players' places and measure how far it strays", [](CLI::App& command) {
      const auto options = std::make_shared<Options>();
      command.add_option("policy", options->policy, "A policy learned from football")->required();
      add_tracking_options(command, options->tracking);
      command.add_option("--seconds", options->seconds, "How long each ghost plays")
          ->check(CLI::Range(0.1, 60.0))
          ->capture_default_str();
      command.add_flag("--tune-cover", options->tune_cover,
                       "Fit the cover rule's settings to these plays first");
      command.add_flag("--json", options->json, "Print one JSON document");
      command.callback([options] { run(*options); });
    });

}  // namespace
}  // namespace understudy::cli
