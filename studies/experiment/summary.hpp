#pragma once

#include "render/chart.hpp"
#include "studies/agreement.hpp"
#include "studies/experiment/run.hpp"

namespace understudy::experiment {

/// What a task is judged by.
struct Yardstick {
  std::string name;
  std::string title;
  bool higher_is_better = true;
  std::string resampled;  ///< What its intervals are bootstrapped over.

  static Yardstick of(const Task& task);
};

/// One contender at one task with one amount of teaching, over the seeds whose runs worked.
struct Entry {
  const Contender* contender = nullptr;
  std::optional<double> amount;
  std::vector<Json> results;
  Estimate strength;
  const Entry* compared_with = nullptr;
  std::optional<Estimate> difference;  ///< From that one, on the seeds, games or episodes that both met.

  std::string label(const Task& task) const;
  /// The mean over the runs of a measure or timing, if they have it.
  std::optional<double> mean(const std::string& name) const;
  /// One kind of detail, added up over the runs.
  std::map<std::string, Mean> details(const std::string& kind) const;
  /// On Elo's scale, with the opponent at 1500. Only for matches.
  double rating() const;
};

/// Each is compared with the task's first contender: at the same amount of teaching, or else at its greatest.
std::vector<Entry> entries_for(const Task& task, const std::vector<Run>& runs,
                               const std::vector<Json>& results);

}  // namespace understudy::experiment
