#pragma once

#include <nlohmann/json.hpp>

#include "studies/experiment/experiment.hpp"

namespace understudy::experiment {

using Json = nlohmann::json;

/// One contender at one task, with one amount of teaching and one seed.
struct Run {
  const Task* task = nullptr;
  const Contender* contender = nullptr;
  std::optional<double> amount;  ///< Nothing if it is not taught.
  std::uint64_t seed = 0;

  /// Changes with anything in the experiment, or in a file that it names, that its result depends on.
  std::string key() const;
};

/// They point into the experiment.
std::vector<Run> runs_of(const Experiment& experiment);

/// Does it on this thread, and gives the same result anywhere, `timings` aside. A failure is an `error` in
/// it.
///
/// `measures` has numbers by name. `units` has the strength as sums and counts, in the groups that an
/// interval resamples. `details` has more sums and counts, by kind and name.
Json perform(const Run& run, const std::filesystem::path& folder);

}  // namespace understudy::experiment
