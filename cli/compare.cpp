#include <iostream>

#include "cli/command.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "studies/experiment/comparison.hpp"

namespace understudy::cli {
namespace {

using experiment::Json;

struct Options {
  std::filesystem::path file, folder;
  unsigned threads = 0;
  bool afresh = false;
  bool json = false;
};

void print_summary(const Json& rows) {
  Json task;
  for (const Json& row : rows) {
    if (std::exchange(task, row["task"]) != row["task"])
      std::cout << formatted("\n{}: {}\n", task.get<std::string>(), row["measure"].get<std::string>());
    std::cout << formatted("  {:<28}{:>6}{:>9.3f}  ({:.3f} to {:.3f})\n", row["contender"].get<std::string>(),
                           row["amount"].is_null() ? "" : number_text(row["amount"]),
                           row["value"].get<double>(), row["low"].get<double>(), row["high"].get<double>());
  }
}

void run(const Options& options) {
  experiment::Comparison comparison(options.file);
  const std::vector<std::size_t> pending = comparison.open(options.folder, options.afresh);
  std::cerr << formatted("{} of {} to do. If it is stopped, the same command resumes it.\n", pending.size(),
                         counted(comparison.runs().size(), "run"));
  comparison.run_here(pending, options.threads, progress_bar("Running"));
  const Json results = comparison.finish();
  if (options.json) {
    print_json(results);
  } else {
    print_summary(results["summary"]);
    std::cout << "\nWrote " << (options.folder / "report.html").string() << ", with the results beside it.\n";
  }
  for (const std::string failure : results["failures"]) std::cerr << "Failed: " << failure << '\n';
  if (!results["failures"].empty())
    throw Refusal(counted(results["failures"].size(), "run") +
                  " failed. The report has the others, and the same command tries these again");
}

void define(Command& command, Options& options) {
  command.required("experiment", options.file, "EXPERIMENT.toml");
  command.required("-o,--output", options.folder, "The folder for the results and the report");
  command.flag("--afresh", options.afresh, "Do every run again, even if the folder has its result");
  command.threads(options.threads);
  command.json(options.json, "Print results.json");
}

const bool added = add_command(
    "compare", "Run an experiment: contenders over tasks, amounts of teaching and seeds", define, run);

}  // namespace
}  // namespace understudy::cli
