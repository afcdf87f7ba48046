#include <fstream>
#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "cli/spread_report.hpp"
#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/file_kind.hpp"
#include "datasets/files.hpp"
#include "datasets/inputs.hpp"
#include "engine/play/spread.hpp"
#include "engine/play/stage.hpp"
#include "engine/play/trace.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/editor.hpp"
#include "playbook/matchups.hpp"
#include "playbook/scouting.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
  std::filesystem::path file;
  std::vector<std::string> where;
  Output save;
  std::filesystem::path trace;
  std::uint64_t seed = 1;
  std::optional<double> seconds;
  std::optional<std::size_t> times;
  std::vector<std::string> against;
  std::filesystem::path map;
  std::string call;
  bool json = false;
};

Play play_from(const Options& options) {
  if (const FileKind kind = kind_of(options.file);
      kind == FileKind::folder || kind == FileKind::table || kind == FileKind::playbook) {
    const TrackingSet set =
        load_tracking({.files = {options.file}, .where = options.where, .progress = progress_bar});
    std::cerr << set.left_out.report();
    return scouting_of(game_for(set.sport)).play_of(set.only(options.file));
  }
  if (!options.where.empty() || (!options.save.path.empty() && options.against.empty())) {
    throw CLI::ValidationError(
        "this is a play; --where is for tracking, and --save for tracking or --against");
  }
  return open_play(options.file);
}

void begin_with(const std::string& call, Play& play) {
  require_one_of("--call", call, names_of(play.team_plays));
  std::erase(play.calls, call);
  play.calls.insert(play.calls.begin(), call);
  play.caller.clear();
}

void check_outputs(const Options& options) {
  // A play may be saved over itself with another defence, but tracking is never replaced.
  const bool tracking = options.against.empty() || has_table_name(options.file);
  if (!options.save.path.empty())
    options.save.check_place(tracking ? std::vector{options.file} : std::vector<std::filesystem::path>());
  if (!options.trace.empty()) Output{options.trace, options.save.force}.check_place({options.file});
}

void run_with_trace(const Game& game, World& world, double seconds, const std::filesystem::path& file) {
  must(replace_file(file, [&](const std::filesystem::path& temporary) -> Status {
    std::ofstream trace(temporary, std::ios::binary);
    run_for(game, world, seconds, &trace);
    trace.close();
    return trace ? Status() : file_error(file, "write");
  }));
}

Json summary_of(const Play& play, const Game& game, const World& world) {
  Json summary{{"name", play.name}, {"seconds", world.time}, {"events", Json::array()}};
  if (const std::optional<Outcome> outcome = game.outcome(world)) {
    summary["outcome"] = json_of(*outcome, game);
    if (outcome->player) summary["outcome"]["player"] = world.players[*outcome->player].name;
  }
  for (const Event& event : world.events) {
    summary["events"].push_back({{"name", event.name}, {"time", event.time}});
    if (event.player) summary["events"].back()["player"] = world.players[*event.player].name;
    if (!event.detail.empty()) summary["events"].back()["detail"] = event.detail;
  }
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Vec2 position = world.players[id].position / game.unit();
    summary["players"].push_back({{"name", world.players[id].name},
                                  {"x", position.x},
                                  {"y", position.y},
                                  {"rule", world.orders[id].rule_name()}});
    if (world.players[id].lost) summary["players"].back()["lost"] = true;
  }
  return summary;
}

void print_summary(const Play& play, const Game& game, const World& world) {
  std::cout << formatted("{}: {} players, {:.2f} s\n", play.name.empty() ? "Play" : play.name,
                         world.players.size(), world.time);
  for (const Event& event : world.events) {
    const std::string& about = event.player ? world.players[*event.player].name : event.detail;
    std::cout << formatted("{:6.2f} s  {}{}{}\n", event.time, event.name, about.empty() ? "" : ": ", about);
  }
  if (const std::optional<Outcome> outcome = game.outcome(world)) {
    std::cout << "Outcome: " << text_of(*outcome, game) << '\n';
  }
  std::cout << formatted("\n{:<24}{:>8}{:>8}  {}\n", "At the end", "x", "y", "rule");
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Vec2 position = world.players[id].position / game.unit();
    std::cout << formatted("{:<24}{:8.1f}{:8.1f}  {}\n", world.players[id].name, position.x, position.y,
                           world.players[id].lost ? "lost" : world.orders[id].rule_name());
  }
}

void run_each(const Play& play, const Options& options) {
  constexpr std::size_t usual_times = 200;
  if (!options.save.path.empty() || !options.trace.empty())
    throw CLI::ValidationError("--save and --trace take one defence");
  const std::vector<Matchup> matchups = at_place(options.file.string(), [&] {
    return against_each(play, options.against, options.times.value_or(usual_times), options.seed,
                        progress_bar("Running"));
  });
  Json report{{"name", play.name}};
  std::string text = formatted("{}, {} against each\n", play.name.empty() ? "Play" : play.name,
                               counted(matchups[0].spread.outcomes.size(), "run"));
  for (const Matchup& matchup : matchups) {
    report["defences"].push_back({{"defence", matchup.defence}});
    report["defences"].back().update(json_of(matchup.spread, game_named(play.game)));
    text += formatted("{:<27} {}\n", matchup.defence, matchup.summary());
  }
  print_report(options.json, report, text);
}

void run_many(const Play& play, const Game& game, const Options& options) {
  const Spread spread = at_place(options.file.string(), [&] {
    return spread_of(play, *options.times, options.seed, {}, progress_bar("Running"));
  });
  if (!options.save.path.empty()) store_play(play, options.save.path, options.save.force);
  Json report{{"name", play.name}};
  report.update(json_of(spread, game));
  for (const Outcome& outcome : spread.outcomes) {
    report["outcomes"].push_back(json_of(outcome, game));
    if (outcome.player && !play.placed_by_game())
      report["outcomes"].back()["player"] = play.players[*outcome.player].name;
  }
  print_report(options.json, report, (play.name.empty() ? "Play" : play.name) + ": " + text_of(spread, game));
}

void run(const Options& options) {
  check_outputs(options);
  Play play = play_from(options);
  play.seconds = options.seconds.value_or(play.seconds);
  if (options.against.size() > 1) return run_each(play, options);
  if (!options.against.empty()) {
    at_place(options.file.string(), [&] { scouting_of(play).side_of(play, 0); });
    play = against(play, options.against[0]);
  }
  if (const std::string foul = foul_in(play); !foul.empty())
    std::cerr << options.file.string() << ": " << foul << '\n';
  if (!options.map.empty()) play.map = options.map.string();
  if (!options.call.empty()) begin_with(options.call, play);
  const Game& game = game_named(play.game);
  if (options.times) return run_many(play, game, options);
  World world = at_place(options.file.string(), [&] { return stage(play, options.seed); });
  if (options.trace.empty()) {
    run_for(game, world, play.seconds);
  } else {
    must(check_replacing(options.trace, {trace_heading}, options.save.force));
    run_with_trace(game, world, play.seconds, options.trace);
  }
  if (!options.save.path.empty()) store_play(play, options.save.path, options.save.force);
  if (options.json) return print_json(summary_of(play, game, world));
  if (options.trace.empty() && options.save.path.empty()) print_summary(play, game, world);
}

void define(Command& command, Options& options) {
  command.required("PLAY", options.file, "A .play.json file, or a file or folder of NFL tracking");
  command.repeatable("--where", options.where, "Pick the tracked play, as in --where play=75");
  command.option("--save", options.save.path,
                 "Save the tracked play, or the play with its new defence, as a .play.json file");
  command.option("--trace", options.trace, "Write every tick's positions to this CSV file");
  add_force_option(command, options.save);
  command.defaulted("--seed", options.seed, "For luck, and the choices of learned players");
  command.number("--seconds", options.seconds, 0.0, Play::most_seconds,
                 "How long to run; by default, as the play says");
  command
      .number("--times", options.times, std::size_t{1}, Spread::most_times,
              "Run it this often, a little differently, and sum up the outcomes")
      ->excludes("--trace");
  command.repeatable("--against", options.against,
                     "Another defence: a call such as '3-4 cover-2 will-blitz', a .play.json file or a "
                     "policy. Repeat it to compare several");
  command.option("--map", options.map,
                 "For a game that has maps; by default, one is generated from the seed");
  command.option("--call", options.call, "The team play to begin with");
  command.json(options.json, "Print the summary as JSON");
}

const bool added = add_command("run", "Run a play", define, run);

}  // namespace
}  // namespace understudy::cli
