#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/scouting.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
  Inputs tracking = command_inputs();
  std::string team;
  std::filesystem::path league;
  Output output;
  bool json = false;
};

std::string text_of(const Tendencies& table) {
  std::string text = formatted("\n{:<24}{:>6}", worded(table.side) + " by " + table.by, "Plays");
  for (const std::string& column : table.columns) text += formatted("{:>14}", worded(column));
  for (const auto& [situation, row] : table.rows) {
    text += formatted("\n{:<24}{:>6}", situation, row.plays);
    for (const auto& [times, of] : row.counts)
      text += formatted("{:>14}", of > 0 ? formatted("{} of {}", times, of) : "");
  }
  return text + '\n';
}

Json json_of(const Tendencies& table) {
  Json json;
  for (const auto& [situation, row] : table.rows) {
    json[situation]["plays"] = row.plays;
    for (std::size_t column = 0; column < row.counts.size(); ++column)
      json[situation][table.columns[column]] = {{"times", row.counts[column].times},
                                                {"of", row.counts[column].of}};
  }
  return json;
}

void run(Options options) {
  const bool learning = !options.league.empty();
  if (learning) options.output.check({policy_magic}, {options.league});
  const std::optional<Policy> league =
      learning ? std::optional(must(Policy::load(options.league))) : std::nullopt;
  const std::vector<std::filesystem::path>& files = options.tracking.files;
  const TrackingSet set = read_tracking(files, {{}, options.tracking.conditions()}, progress_bar("Reading"));
  std::cerr << set.left_out.report();
  const std::vector<Tendencies> tables = scouting_of(game_for(set.sport)).tendencies(set.plays, options.team);
  if (tables.empty()) {
    std::vector<std::string> clubs;
    for (const auto& [club, plays] : survey_of(set.plays).clubs) clubs.push_back(club);
    throw Refusal(formatted("{}: {} has no run or pass here; the clubs are {}", files.front().string(),
                            in_quotes(options.team), listed(clubs, clubs.size())));
  }
  Json report{{"team", options.team}};
  std::string text = options.team + '\n';
  for (const Tendencies& table : tables) {
    report[table.side]["by_" + table.by] = json_of(table);
    text += text_of(table);
  }
  if (learning) {
    if (options.tracking.roles.empty() && !report.contains("defence"))
      throw Refusal(formatted("{}: {} is never on defence here; add plays in which it is",
                              files.front().string(), in_quotes(options.team)));
    options.tracking.where.push_back("team=" + options.team);
    const Scouted scouted =
        scout(files, options.tracking.filter(set.sport), {.progress = progress_bar("Learning")}, &*league);
    options.output.save(scouted.policy, files);
    report["policy"] = options.output.path.string();
    text += formatted("\nWrote {}, which leans toward {} of theirs.\n", options.output.path.string(),
                      counted(scouted.plays, "play"));
  }
  print_report(options.json, report, text, 2);
}

void define(Command& command, Options& options) {
  add_tracking_options(command, options.tracking);
  command.option("--team", options.team, "The opponent's club, such as KC")->required();
  CLI::Option* league =
      command.option("--league", options.league, "A policy to start from, and lean toward their players");
  CLI::Option* output = command.option("-o,--output", options.output.path, "The policy to write, X.policy");
  league->needs(output);
  output->needs(league);
  add_force_option(command, options.output);
  command.json(options.json);
}

const bool added = add_command("scout", "List an opponent's tendencies, and learn how he plays", define, run);

}  // namespace
}  // namespace understudy::cli
