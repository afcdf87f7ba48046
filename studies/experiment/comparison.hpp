#pragma once

#include "studies/experiment/run.hpp"

namespace understudy::experiment {

/// An experiment and its folder of results, where each run is kept as soon as it is done.
class Comparison {
 public:
  explicit Comparison(const std::filesystem::path& file);
  Comparison(const Comparison&) = delete;

  const std::vector<Run>& runs() const { return runs_; }
  /// Any number of threads may call this at once.
  Json perform(std::size_t run) const {
    return experiment::perform(runs_.at(run), experiment_.file.parent_path());
  }

  /// Makes the folder, takes up the results in it unless `afresh`, and returns the runs that are still to do.
  /// Those that failed are among them.
  std::vector<std::size_t> open(const std::filesystem::path& folder, bool afresh);
  /// Threads may keep different runs at once.
  void keep(std::size_t run, const Json& result);
  /// Does and keeps the runs, on 0 for every core or so many threads.
  void run_here(const std::vector<std::size_t>& runs, unsigned threads, const Progress& progress);
  /// Writes the tables and the report, and returns what results.json holds. The runs of `python` and
  /// `program` contenders are kept no longer.
  Json finish() const;

 private:
  std::filesystem::path file_of(std::size_t run) const;

  Experiment experiment_;
  std::vector<Run> runs_;
  std::vector<Json> results_;
  std::filesystem::path folder_;
  std::uint32_t modules_ = 0;  ///< A stamp of the Python files beside the experiment, when it was opened.
};

}  // namespace understudy::experiment
