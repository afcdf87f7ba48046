#pragma once

#include "studies/experiment/summary.hpp"

namespace understudy::experiment {

/// The runs with their results, and for each task its entries.
struct Findings {
  const Experiment& experiment;
  const std::vector<Run>& runs;
  const std::vector<Json>& results;
  std::vector<std::vector<Entry>> entries;

  /// A line for each run that failed.
  std::vector<std::string> failures() const;
};

struct Figure {
  std::string name;  ///< For its file.
  std::string caption;
  Scene scene;
};

/// Those that the task's results have something to show in.
std::vector<Figure> figures_for(const Experiment& experiment, const Task& task,
                                const std::vector<Entry>& entries);

/// Writes results.json, results.csv and summary.csv, and returns the first.
Json write_results(const Findings& findings, const std::filesystem::path& folder);
/// Writes report.html, and its figures as SVG.
void write_report(const Findings& findings, const std::filesystem::path& folder);

}  // namespace understudy::experiment
