#include "cli/own_match.hpp"

#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/file_kind.hpp"
#include "studies/outside/series.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::ordered_json;

Json mean_of(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  Random random;
  const std::array interval = bootstrap_interval([&] {
    double sum = 0;
    for (std::size_t drawn = 0; drawn < values.size(); ++drawn) sum += values[random.below(values.size())];
    return sum / count;
  });
  return {{"mean", std::reduce(values.begin(), values.end()) / count},
          {"interval", values.size() > 1 ? Json(interval) : Json()}};
}

Json report_on(const std::vector<outside::Contestant>& sides, const std::vector<outside::Record>& records,
               const MatchOptions& options) {
  Json report{{"matches", options.matches}, {"seed", options.seed}};
  for (std::size_t at = 0; at < records.size(); ++at) {
    report["sides"].push_back({{"name", sides[at].name},
                               {"score", mean_of(records[at].scores)},
                               {"measures", records[at].measures},
                               {"scores", records[at].scores}});
  }
  if (records.size() == 1) return report;
  std::vector<double> leads(options.matches);
  std::ranges::transform(records[0].scores, records[1].scores, leads.begin(), std::minus{});
  report["lead"] = mean_of(leads);
  report["won"] = std::ranges::count_if(leads, [](double lead) { return lead > 0; });
  report["lost"] = std::ranges::count_if(leads, [](double lead) { return lead < 0; });
  return report;
}

std::string text_of(const Json& estimate) {
  const Json& interval = estimate["interval"];
  return formatted("{:.4g}", estimate["mean"].get<double>()) +
         (interval.is_null() ? ""
                             : formatted(" (95% interval {:.4g} to {:.4g})", interval[0].get<double>(),
                                         interval[1].get<double>()));
}

void print_text(const Json& report) {
  const Json& sides = report["sides"];
  const std::size_t matches = report["matches"];
  std::cout << formatted("In {} {}, the mean score was:\n", matches, matches == 1 ? "match" : "matches");
  std::map<std::string, std::array<std::string, 2>> rows;
  std::size_t width = 10;
  for (std::size_t at = 0; at < sides.size(); ++at) {
    const std::string name = sides[at]["name"];
    width = std::max(width, name.size() + 2);
    std::cout << formatted("  {}: {}\n", name, text_of(sides[at]["score"]));
    for (const auto& [measure, value] : sides[at]["measures"].items())
      rows.try_emplace(measure, std::array<std::string, 2>{"-", "-"}).first->second[at] =
          formatted("{:.3g}", value.get<double>());
  }
  if (sides.size() > 1) {
    std::cout << formatted("The first led by {}. It won {} and lost {}.\n", text_of(report["lead"]),
                           report["won"].get<int>(), report["lost"].get<int>());
  }
  rows.erase("score");
  if (rows.empty()) return;
  const auto row = [&](const std::string& label, const std::array<std::string, 2>& cells) {
    std::cout << formatted("{:<22}", label);
    for (std::size_t at = 0; at < sides.size(); ++at) std::cout << formatted("{:>{}}", cells[at], width);
    std::cout << '\n';
  };
  std::cout << '\n';
  row("", {sides.front()["name"], sides.back()["name"]});
  for (const auto& [measure, cells] : rows) row(measure, cells);
}

}  // namespace

void match_in(const OwnGame& game, const Fixture& fixture) {
  if (std::ranges::count(fixture.difficulties, Fixture::adaptive) > 0)
    throw CLI::ValidationError("your own game sets an adaptive difficulty itself; give one from -1 to 1");
  std::optional<Policy> first;
  if (!game.environment.empty() ||
      (std::filesystem::exists(fixture.sides[0]) && kind_of(fixture.sides[0]) == FileKind::policy))
    first = must(Policy::load(fixture.sides[0]));
  const auto program = game.open(first ? &*first : nullptr);

  std::vector<outside::Contestant> sides;
  sides.reserve(2);
  for (const std::string& name : fixture.sides) sides.push_back(outside::Contestant::named(*program, name));
  if (sides.size() == 1 && program->facts().sides == 2) sides.push_back(*outside::opponent_in(*program, ""));
  if (fixture.sides.size() == 1 && !fixture.difficulties[1].empty())
    throw CLI::ValidationError("--difficulty-b", "name side B too");
  for (std::size_t side = 0; side < fixture.sides.size(); ++side) fixture.turn_dial(side, sides[side].driver);

  const std::vector<outside::Record> records = outside::play_matches(
      program, sides[0], sides.size() > 1 ? &sides[1] : nullptr, fixture.options, progress_bar("Playing"));
  const Json report = report_on(sides, records, fixture.options);
  fixture.json ? print_json(report) : print_text(report);
}

}  // namespace understudy::cli
