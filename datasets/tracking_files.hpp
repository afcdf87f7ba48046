#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/work.hpp"
#include "datasets/tracking_filter.hpp"

namespace understudy {

/// Plays that were left out: for each reason, their ids as GAME/PLAY.
struct LeftOut {
  std::map<std::string, std::vector<std::string>> by_reason;
  std::vector<std::string> files;  ///< Tables and recordings in the folders that are not tracking.

  void add(const std::string& reason, const std::string& game, const std::string& play);
  std::size_t count() const;
  /// A line for each reason, with its count and a few examples. Empty if nothing was left out.
  std::string report() const;
};

struct TrackingSet {
  std::vector<Tracking> plays;  ///< Each has a snap, the ball, and a player that the filter selects.
  LeftOut left_out;
  Sport sport = Sport::american_football;

  /// Refuses none, and more than one.
  const Tracking& only(const std::filesystem::path& file) const;
};

/// Reads NFL tracking from files and folders, and joins the side files among them or beside them.
TrackingSet read_tracking(const std::vector<std::filesystem::path>& paths, const TrackingFilter& filter = {},
                          const Progress& progress = {});

}  // namespace understudy
