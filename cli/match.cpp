#include "studies/match.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/output.hpp"
#include "cli/own_match.hpp"
#include "cli/printing.hpp"
#include "cli/sides.hpp"
#include "cli/spread_report.hpp"
#include "common/text.hpp"
#include "engine/play/file.hpp"
#include "studies/drives.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
  Fixture fixture;
  OwnGame own_game;
  Output clip;
  const CLI::App* parsed = nullptr;
};

Json side_json(const std::string& name, const Performance& performance) {
  Json side{
      {"name", name}, {"goals", performance.statistics.goals}, {"cpu_seconds", performance.cpu_seconds}};
  side["mean_quality"] = performance.quality.if_any() ? Json(*performance.quality.if_any()) : Json();
  for (const Measure& measure : performance.statistics.measures) side[measure.name] = measure.value();
  for (const HeatMap& map : performance.statistics.heat_maps) {
    for (std::size_t cell = 0; cell < map.cells.size(); ++cell) {
      side["heat_maps"][map.name][cell / map.columns].push_back(std::round(map.cells[cell] * 10) / 10);
    }
  }
  return side;
}

Json report_on(const Fixture& fixture, const Series& series) {
  Json report{{"game", fixture.game},
              {"matches", fixture.options.matches},
              {"minutes", fixture.options.minutes},
              {"seed", fixture.options.seed},
              {"goals", series.goals},
              {"goal_share", series.goal_share},
              {"interval", series.interval}};
  for (const std::size_t side : {0, 1})
    report["sides"].push_back(side_json(fixture.sides[side], series.total[side]));
  report["scores"] = series.scores;
  return report;
}

/// Two characters a cell, so that the pitch keeps its shape.
std::string shaded_row(const HeatMap& map, std::size_t row) {
  constexpr std::string_view shades = " .:-=+*#%@";
  const double hottest = std::max(std::ranges::max(map.cells), 1e-9);
  std::string text = "|";
  for (std::size_t column = 0; column < map.columns; ++column) {
    const double heat = std::sqrt(map.cells[row * map.columns + column] / hottest);
    text.append(2, shades[std::lround(heat * (shades.size() - 1))]);
  }
  return text + "|";
}

void print_heat_maps(const Fixture& fixture, const HeatMap& first, const HeatMap& second) {
  const std::string edge = "+" + std::string(2 * first.columns, '-') + "+";
  std::cout << formatted("\nHeat map: {}, attacking to the right\n{:<{}}  {}\n{}  {}\n", first.name,
                         fixture.sides[0], edge.size(), fixture.sides[1], edge, edge);
  for (std::size_t row = 0; row < first.cells.size() / first.columns; ++row) {
    std::cout << shaded_row(first, row) << "  " << shaded_row(second, row) << '\n';
  }
  std::cout << edge << "  " << edge << '\n';
}

void print_text(const Fixture& fixture, const Series& series) {
  const auto& [a, b] = series.total;
  const std::vector<std::string>& names = fixture.sides;
  std::cout << formatted("{} {} - {} {} in {} {} of {} min\n", names[0], a.statistics.goals,
                         b.statistics.goals, names[1], series.matches.size(),
                         series.matches.size() == 1 ? "match" : "matches", fixture.options.minutes);
  std::cout << formatted("Goal share {:.3f} (95% interval {:.3f} to {:.3f})\n\n", series.goal_share,
                         series.interval[0], series.interval[1]);

  const std::size_t width = std::max({names[0].size(), names[1].size(), std::size_t{8}}) + 2;
  const auto row = [&](std::string_view label, std::string_view first, std::string_view second) {
    std::cout << formatted("{:<18}{:>{}}{:>{}}\n", label, first, width, second, width);
  };
  const auto number = [](std::optional<double> value) { return value ? formatted("{:.2f}", *value) : "-"; };
  const auto matches = static_cast<double>(series.matches.size());
  row("In a match", names[0], names[1]);
  row("goals", number(a.statistics.goals / matches), number(b.statistics.goals / matches));
  for (const Measure& measure : a.statistics.measures) {
    row(measure.name, number(measure.value()), number(b.statistics[measure.name]));
  }
  row("cpu_ms", number(a.cpu_seconds * 1000 / matches), number(b.cpu_seconds * 1000 / matches));
  if (a.quality.if_any() || b.quality.if_any())
    row("mean_quality", number(a.quality.if_any()), number(b.quality.if_any()));

  for (std::size_t map = 0; map < a.statistics.heat_maps.size(); ++map) {
    print_heat_maps(fixture, a.statistics.heat_maps[map], b.statistics.heat_maps[map]);
  }
}

/// In a game of drives, the clip is the first down.
void run_drives(const DriveRules& rules, const Fixture& fixture, const Output& clip) {
  const std::vector<std::string>& names = fixture.sides;
  if (std::ranges::count(fixture.difficulties, Fixture::adaptive) > 0)
    throw CLI::ValidationError(
        "a " + fixture.game +
        " match is one drive, with no score to adapt to; give a difficulty from -1 to 1");
  Unit offence = rules.unit_named(names[0], 0);
  Unit defence = rules.unit_named(names[1], 1);
  fixture.turn_dial(0, offence.driver);
  fixture.turn_dial(1, defence.driver);
  const Drives drives = play_drives(rules, offence, defence, fixture.options, progress_bar("Playing"));
  if (!clip.path.empty()) {
    Play play = rules.first_down(offence, defence, Random(match_seed(fixture.options.seed, 0)));
    play.name = names[0] + " v " + names[1];
    save_play(play, clip.path, clip.force);
  }
  Json report{{"game", fixture.game},
              {"sides", {{{"name", names[0]}}, {{"name", names[1]}}}},
              {"matches", fixture.options.matches},
              {"seed", fixture.options.seed},
              {"goals", drives.goals},
              {"goal_share", drives.goal_share},
              {"interval", drives.interval}};
  report.update(json_of(drives.plays, game_named(fixture.game)));
  if (fixture.json) return print_json(report);
  std::cout << formatted("{} scored on {} of {} against {}: {:.3f} (95% interval {:.3f} to {:.3f})\n{}",
                         names[0], drives.goals[0], counted(fixture.options.matches, "drive"), names[1],
                         drives.goal_share, drives.interval[0], drives.interval[1],
                         text_of(drives.plays, game_named(fixture.game)));
}

void run(Options options) {
  auto& [fixture, own_game, clip, parsed] = options;
  if (own_game.given()) {
    if (parsed->count("--minutes") + parsed->count("--seat") + parsed->count("--save") > 0)
      throw CLI::ValidationError(
          "your own game runs its own matches, and takes no --minutes, --seat or --save");
    if (parsed->count("--matches") == 0) fixture.options.matches = 20;
    return match_in(own_game, fixture);
  }
  if (fixture.sides.size() == 1)
    throw CLI::ValidationError("name two sides, or your own game with --program");
  const DriveRules* rules = game_named(fixture.game).info.drives;
  if (rules != nullptr && parsed->count("--minutes") + parsed->count("--seat") > 0)
    throw CLI::ValidationError("a " + fixture.game + " match is one drive, and takes no --minutes or --seat");
  if (!clip.path.empty()) {
    if (clip.path.extension() != ".json") throw CLI::ValidationError("--save", "name a .play.json file");
    std::vector<std::filesystem::path> files(fixture.sides.begin(), fixture.sides.end());
    std::erase_if(files, [](const std::filesystem::path& side) { return !is_regular_file(side); });
    clip.check_place(files);
  }
  if (rules != nullptr) return run_drives(*rules, fixture, clip);
  const TeamGame& game = team_game_named(fixture.game);
  const std::vector<Side> sides = fixture.load_sides();
  if (!clip.path.empty())
    save_play(first_match_clip(game, sides[0], sides[1], fixture.options), clip.path, clip.force);
  const Series series = play_matches(game, sides[0], sides[1], fixture.options, progress_bar("Playing"));
  if (fixture.json) return print_json(report_on(fixture, series));
  print_text(fixture, series);
}

void define(Command& command, Options& options) {
  options.parsed = &command.app;
  command
      .required(
          "sides", options.fixture.sides,
          "A and B: each a scripted team, a .toml file of parameters or a policy. In football, the "
          "offence and the defence: each a script, a play or a policy. In your own game, B may be left out")
      ->expected(1, 2);
  options.fixture.add_options(command);
  options.own_game.add_options(command);
  options.fixture.add_difficulties(command);
  command.option("--save", options.clip.path, "Save the first match as a .play.json clip");
  add_force_option(command, options.clip);
}

const bool added = add_command("match", "Play two sides against each other", define, run);

}  // namespace
}  // namespace understudy::cli
