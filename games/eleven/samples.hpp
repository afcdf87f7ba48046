#pragma once

#include "datasets/condition.hpp"
#include "datasets/tracking.hpp"

namespace understudy::eleven {

/// Picks players, and minutes of theirs, out of matches.
class Pick {
 public:
  /// No roles means everyone but the keepers. Refuses an unknown role or column.
  explicit Pick(std::vector<std::string> roles = {}, std::vector<Condition> where = {});

  bool takes(const Tracking& match, const TrackedPlayer& player, std::size_t frame) const;

 private:
  std::vector<std::string> roles_;
  std::vector<Condition> where_;
};

/// An episode for each player and half minute. Tracking has no actions, so a sample's action is his mean
/// acceleration over the next moments. Only live play in which he and any ball were seen gives samples.
std::vector<Episode> episodes_of(const Tracking& match, const Pick& pick);

}  // namespace understudy::eleven
