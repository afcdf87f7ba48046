#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "engine/play/file.hpp"
#include "playbook/scouting.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
  std::filesystem::path play;
  Inputs tracking = command_inputs();
  bool defence = false;
  std::size_t count = 10;
  bool json = false;
};

void run(Options options) {
  const Play play = load_play(options.play);
  // So that --where team=KC means the side that is compared.
  options.tracking.roles = options.defence ? std::vector<std::string>{"DB", "LB"}
                                           : std::vector<std::string>{"QB", "RB", "WR", "TE"};
  const TrackingSet set = read_tracking(
      options.tracking.files, options.tracking.filter(Sport::american_football), progress_bar("Reading"));
  std::cerr << set.left_out.report();
  std::vector<Likeness> ranking = at_place(options.play.string(), [&] {
    return scouting_of(play).plays_like(play, set.plays, options.defence ? 1 : 0, options.play.parent_path());
  });
  if (ranking.empty())
    throw Refusal(options.tracking.files.front().string() + ": no play is left to compare");
  ranking.resize(std::min(ranking.size(), options.count));

  Json report;
  std::string text = formatted("{:<12}{:<7}{:<12}{:<6}{:>10}{:>8}\n", "game", "play", "clubs", "type",
                               "formation", "routes");
  for (const Likeness& likeness : ranking) {
    const Tracking& real = set.plays[likeness.play];
    report["plays"].push_back({{"game", real.game},
                               {"play", real.id},
                               {"offence", real.label("offence")},
                               {"defence", real.label("defence")},
                               {"play_type", real.label("play_type")},
                               {"formation", likeness.formation},
                               {"routes", likeness.routes},
                               {"mirrored", likeness.mirrored}});
    text += formatted("{:<12}{:<7}{:<12}{:<6}{:10.1f}{:8.1f}{}\n", real.game, real.id,
                      real.label("offence") + " v " + real.label("defence"), real.label("play_type"),
                      likeness.formation, likeness.routes, likeness.mirrored ? "  mirrored" : "");
  }
  print_report(options.json, report, text);
}

void define(Command& command, Options& options) {
  command.required("play", options.play, "A .play.json file");
  add_tracking_options(command, options.tracking);
  command.app.remove_option(command.app.get_option("--role"));
  command.flag("--defence", options.defence, "Compare the defence, and not the offence");
  command.number("--count", options.count, 1, 100'000, "How many to list");
  command.json(options.json);
}

const bool added =
    add_command("similar-plays", "Find the tracked plays that are most like a drawn one", define, run);

}  // namespace
}  // namespace understudy::cli
