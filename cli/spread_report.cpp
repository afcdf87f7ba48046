#include "cli/spread_report.hpp"

#include "common/text.hpp"
#include "engine/play/grammar.hpp"

namespace understudy::cli {

nlohmann::ordered_json json_of(const Outcome& outcome, const Game& game) {
  const Roster::Scoring& words = game.info.grammar->roster.scoring;
  return {{"result", outcome.result},
          {words.gain, outcome.gained},
          {"seconds", outcome.seconds},
          {words.score, outcome.scored}};
}

nlohmann::ordered_json json_of(const Spread& spread, const Game& game) {
  const Roster::Scoring& words = game.info.grammar->roster.scoring;
  nlohmann::ordered_json json{{"plays", spread.outcomes.size()},
                              {words.gain + "_per_play", spread.mean_gain()},
                              {words.gain + "_interval", spread.interval()},
                              {"median_" + words.gain, spread.gain_at(0.5)},
                              {words.scores, spread.scores()},
                              {"results", spread.results()}};
  for (const auto& [result, plural] : words.counted) json[plural] = spread.count(result);
  json["unfinished"] = spread.count(Spread::unfinished);
  return json;
}

std::string text_of(const Outcome& outcome, const Game& game) {
  const Roster& roster = game.info.grammar->roster;
  return formatted(
      "{}, {:+.1f} {}{}", outcome.result, outcome.gained, roster.unit,
      outcome.scored && outcome.result != roster.scoring.score ? ", " + roster.scoring.score : "");
}

std::string text_of(const Spread& spread, const Game& game) {
  const Roster& roster = game.info.grammar->roster;
  const std::size_t plays = spread.outcomes.size();
  const auto [low, high] = spread.interval();
  std::string text =
      formatted("{}, {:.1f} {} a play", counted(plays, "play"), spread.mean_gain(), roster.unit);
  if (plays > 1) text += formatted(" (95% interval {:.1f} to {:.1f})", low, high);
  text += formatted("\nMedian {:.1f} {}; eight in ten gain {:.1f} to {:.1f}\n\n", spread.gain_at(0.5),
                    roster.unit, spread.gain_at(0.1), spread.gain_at(0.9));
  const auto row = [&](std::string_view name, std::size_t count) {
    text += formatted("{:<16}{:>7}{:>6.0f}%\n", name, count,
                      100 * static_cast<double>(count) / static_cast<double>(plays));
  };
  for (const auto& [result, count] : spread.results()) row(result, count);
  if (spread.count(roster.scoring.score) == 0) row("(" + roster.scoring.score + ")", spread.scores());
  return text;
}

}  // namespace understudy::cli
