#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "datasets/tracking_files.hpp"
#include "learner/policy.hpp"

// Learning an opponent from tracking.
namespace understudy::football {

/// What there is to filter on. Each value comes with its number of plays.
struct Survey {
  using Tally = std::map<std::string, std::size_t>;

  std::size_t plays = 0;
  Tally clubs;                          ///< For `team=KC`, which picks that club's players.
  std::map<std::string, Tally> labels;  ///< For `down=3` and the like: those with a short list of values.
};

Survey survey_of(std::span<const TrackedPlay> plays);

/// The samples of the players whom the filter selects. Plays that give none go to the set's `left_out`.
Recording recording_of(TrackingSet& set, const TrackingFilter& filter, const Progress& progress = {});

struct Scouted {
  Policy policy;
  std::size_t plays = 0;  ///< That it was learned from.
  LeftOut left_out;
};

/// Reads the files and folders, and learns from the players whom the filter selects. Refuses if there are
/// none. An exception from the effort's `progress` ends the work, which is how to cancel it.
Scouted scout(const std::vector<std::filesystem::path>& paths, const TrackingFilter& filter,
              const Effort& effort = {});

}  // namespace understudy::football
