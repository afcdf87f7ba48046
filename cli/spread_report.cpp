#include "cli/spread_report.hpp"

#include <format>

#include "datasets/text.hpp"

namespace understudy::cli {

nlohmann::ordered_json json_of(const Outcome& outcome) {
  return {{"result", outcome.result},
          {"yards", outcome.gained},
          {"seconds", outcome.seconds},
          {"touchdown", outcome.scored}};
}

nlohmann::ordered_json json_of(const Spread& spread) {
  nlohmann::ordered_json json{{"plays", spread.outcomes.size()},
                              {"yards_per_play", spread.mean_gain()},
                              {"yards_interval", spread.interval()},
                              {"median_yards", spread.gain_at(0.5)},
                              {"touchdowns", spread.scores()}};
  for (const std::string result : {"run", "completion", "incompletion", "interception", "sack"}) {
    json[result + "s"] = spread.count(result);
  }
  json["unfinished"] = spread.count(Spread::unfinished);
  return json;
}

std::string text_of(const Spread& spread) {
  const std::size_t plays = spread.outcomes.size();
  const auto [low, high] = spread.interval();
  std::string text = std::format("{}, {:.1f} yd a play", counted(plays, "play"), spread.mean_gain());
  if (plays > 1) text += std::format(" (95% interval {:.1f} to {:.1f})", low, high);
  text += std::format("\nMedian {:.1f} yd; eight in ten gain {:.1f} to {:.1f}\n\n", spread.gain_at(0.5),
                      spread.gain_at(0.1), spread.gain_at(0.9));
  const auto row = [&](std::string_view name, std::size_t count) {
    text += std::format("{:<16}{:>7}{:>6.0f}%\n", name, count,
                        100 * static_cast<double>(count) / static_cast<double>(plays));
  };
  for (const auto& [result, count] : spread.results()) row(result, count);
  row("(touchdown)", spread.scores());
  return text;
}

}  // namespace understudy::cli
