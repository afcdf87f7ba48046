#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "datasets/format.hpp"
#include "datasets/json.hpp"
#include "sim/football/likeness.hpp"
#include "sim/play/file.hpp"
#include "sim/play/wording.hpp"

namespace understudy::cli::similar_plays_command {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
  std::filesystem::path play;
  TrackingInputs tracking;
  bool defence = false;
  std::size_t count = 10;
  bool json = false;
};

std::string label_of(const TrackedPlay& play, const char* name) {
  const auto label = play.labels.find(name);
  return label != play.labels.end() ? label->second : "";
}

void run(Options options) {
  const Play play = load_play(options.play);
  // So that --where team=KC means the side that is compared.
  options.tracking.roles = options.defence ? std::vector<std::string>{"DB", "LB"}
                                           : std::vector<std::string>{"QB", "RB", "WR", "TE"};
  const TrackingSet set = load_tracking(options.tracking);
  std::cerr << set.left_out.report();
  std::vector<football::Likeness> ranking = at_place(options.play.string(), [&] {
    return football::plays_like(play, set.plays, options.defence ? 1 : 0, options.play.parent_path());
  });
  if (ranking.empty())
    throw Refusal(options.tracking.files.front().string() + ": no play is left to compare");
  ranking.resize(std::min(ranking.size(), options.count));

  Json report;
  std::string text = formatted("{:<12}{:<7}{:<12}{:<6}{:>10}{:>8}\n", "game", "play", "clubs", "type",
                               "formation", "routes");
  for (const football::Likeness& likeness : ranking) {
    const TrackedPlay& real = set.plays[likeness.play];
    report["plays"].push_back({{"game", real.game},
                               {"play", real.id},
                               {"offence", label_of(real, "offence")},
                               {"defence", label_of(real, "defence")},
                               {"play_type", label_of(real, "play_type")},
                               {"formation", likeness.formation},
                               {"routes", likeness.routes},
                               {"mirrored", likeness.mirrored}});
    text +=
        formatted("{:<12}{:<7}{:<12}{:<6}{:10.1f}{:8.1f}{}\n", real.game, real.id,
                  label_of(real, "offence") + " v " + label_of(real, "defence"), label_of(real, "play_type"),
                  likeness.formation, likeness.routes, likeness.mirrored ? "  mirrored" : "");
  }
  std::cout << (options.json ? json_text(report) + "\n" : text);
}

const bool added = add_command(
    "similar-plays", "Find the tracked plays that are most like a drawn one", [](CLI::App& command) {
      const auto options = std::make_shared<Options>();
      command.add_option("play", options->play, "A .play.json file")->required();
      add_tracking_options(command, options->tracking);
      command.remove_option(command.get_option("--role"));
      command.add_flag("--defence", options->defence, "Compare the defence, and not the offence");
      command.add_option("--count", options->count, "How many to list")
          ->check(CLI::Range(1, 100'000))
          ->capture_default_str();
      command.add_flag("--json", options->json, "Print one JSON document");
      command.callback([options] { run(*options); });
    });

}  // namespace
}  // namespace understudy::cli::similar_plays_command
