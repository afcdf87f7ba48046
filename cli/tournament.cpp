#include "studies/tournament.hpp"

#include <algorithm>
#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/printing.hpp"
#include "cli/sides.hpp"
#include "common/text.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::ordered_json;

Json report_on(const Fixture& fixture, const Tournament& tournament) {
  Json report{{"game", fixture.game}, {"sides", fixture.sides}, {"goals", tournament.goals}};
  for (const Standing& standing : tournament.standings) {
    report["standings"].push_back({{"name", fixture.sides[standing.side]},
                                   {"rating", standing.rating},
                                   {"won", standing.won},
                                   {"drawn", standing.drawn},
                                   {"lost", standing.lost},
                                   {"goals_for", standing.goals_for},
                                   {"goals_against", standing.goals_against}});
  }
  return report;
}

void print_text(const Fixture& fixture, const Tournament& tournament) {
  const std::size_t width = std::ranges::max(fixture.sides, {}, &std::string::size).size();
  std::cout << formatted(
      "    {:<{}} Rating    Won  Drawn   Lost    For Against  Goal share against 1, 2...\n", "", width);
  std::size_t place = 0;
  for (const Standing& side : tournament.standings) {
    std::cout << formatted("{:>2}. {:<{}}{:>7.0f}{:>7}{:>7}{:>7}{:>7}{:>8}", ++place,
                           fixture.sides[side.side], width, side.rating, side.won, side.drawn, side.lost,
                           side.goals_for, side.goals_against);
    for (const Standing& other : tournament.standings) {
      const double scored = tournament.goals[side.side][other.side];
      const double all = scored + tournament.goals[other.side][side.side];
      std::cout << (all > 0 ? formatted("{:>6.2f}", scored / all) : "     -");
    }
    std::cout << '\n';
  }
}

void run(const Fixture& fixture) {
  const Tournament tournament = play_tournament(team_game_named(fixture.game), fixture.load_sides(),
                                                fixture.options, progress_bar("Playing"));
  if (fixture.json) return print_json(report_on(fixture, tournament));
  print_text(fixture, tournament);
}

void define(Command& command, Fixture& fixture) {
  fixture.options.matches = 40;
  command.required("sides", fixture.sides, "Each a scripted team, a .toml file of parameters or a policy")
      ->expected(2, 100);
  fixture.add_options(command);
}

const bool added = add_command("tournament", "Play a round robin, and rate the sides", define, run);

}  // namespace
}  // namespace understudy::cli
