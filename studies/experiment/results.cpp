// An experiment's numbers as JSON and as tidy tables.

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/json.hpp"
#include "datasets/table/writing.hpp"
#include "studies/experiment/report.hpp"

namespace understudy::experiment {
namespace {

namespace fs = std::filesystem;

Json heading(const Task& task, const Contender& contender, std::optional<double> amount) {
  return {{"task", task.name}, {"contender", contender.name}, {"amount", amount ? Json(*amount) : Json()}};
}

Json summary_of(const Task& task, const Entry& entry) {
  Json row = heading(task, *entry.contender, entry.amount);
  row.update({{"runs", entry.results.size()},
              {"measure", Yardstick::of(task).name},
              {"value", entry.strength.value},
              {"low", entry.strength.low},
              {"high", entry.strength.high}});
  if (task.kind == Task::Kind::matches) row["rating"] = entry.rating();
  if (const std::optional<Estimate>& gap = entry.difference) {
    row.update({{"compared_with", entry.compared_with->label(task)},
                {"difference", gap->value},
                {"difference_low", gap->low},
                {"difference_high", gap->high}});
  }
  return row;
}

void write_rows(const Json& rows, std::initializer_list<std::string_view> headings, const fs::path& file) {
  std::vector<TableColumn> columns;
  for (const std::string_view heading : headings) {
    TableColumn::Texts texts;
    std::vector<double> numbers;
    for (const Json& row : rows) {
      const Json cell = row.value(heading, Json());
      texts.push_back(cell.is_string() ? std::optional(cell.get<std::string>()) : std::nullopt);
      numbers.push_back(cell.is_number() ? cell.get<double>() : NAN);
    }
    const bool words = std::ranges::any_of(texts, [](const auto& text) { return text.has_value(); });
    columns.push_back(words ? TableColumn{std::string(heading), texts}
                            : TableColumn{std::string(heading), numbers});
  }
  must(replace_file(file, [&](const fs::path& temporary) {
    const Status written = write_csv(columns, temporary);
    return written ? written : Error{file.string() + ": cannot write: " + written.error().message};
  }));
}

}  // namespace

std::vector<std::string> Findings::failures() const {
  std::vector<std::string> lines;
  for (std::size_t at = 0; at < runs.size(); ++at) {
    if (!results[at].contains("error")) continue;
    const Run& run = runs[at];
    lines.push_back(formatted("{} at {}, seed {}: {}", Entry{run.contender, run.amount}.label(*run.task),
                              run.task->name, run.seed, results[at]["error"].get<std::string>()));
  }
  return lines;
}

Json write_results(const Findings& findings, const fs::path& folder) {
  const Experiment& experiment = findings.experiment;
  Json all{{"version", 1},
           {"title", experiment.title},
           {"understudy", UNDERSTUDY_VERSION},
           {"seeds", experiment.seeds},
           {"checksums", experiment.checksums},
           {"summary", Json::array()},
           {"failures", findings.failures()}};
  for (std::size_t task = 0; task < experiment.tasks.size(); ++task) {
    for (const Entry& entry : findings.entries[task])
      all["summary"].push_back(summary_of(experiment.tasks[task], entry));
  }
  Json tidy = Json::array();
  for (std::size_t at = 0; at < findings.runs.size(); ++at) {
    const Run& run = findings.runs[at];
    Json row = heading(*run.task, *run.contender, run.amount);
    row["seed"] = run.seed;
    Json& whole = all["runs"].emplace_back(row);
    for (const char* part : {"measures", "timings", "error"}) {
      if (findings.results[at].contains(part)) whole[part] = findings.results[at][part];
    }
    const Json measures = whole.value("measures", Json::object());
    for (const auto& [name, value] : measures.items())
      tidy.emplace_back(row).update({{"measure", name}, {"value", value}});
  }
  must(replace_file(folder / "results.json", json_text(all, 1) + '\n'));
  write_rows(tidy, {"task", "contender", "amount", "seed", "measure", "value"}, folder / "results.csv");
  write_rows(all["summary"],
             {"task", "contender", "amount", "runs", "measure", "value", "low", "high", "rating",
              "compared_with", "difference", "difference_low", "difference_high"},
             folder / "summary.csv");
  return all;
}

}  // namespace understudy::experiment
