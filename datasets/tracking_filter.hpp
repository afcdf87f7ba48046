#pragma once

#include <string>
#include <vector>

#include "datasets/condition.hpp"
#include "datasets/tracking.hpp"

namespace understudy {

/// Picks players out of tracked plays. A play is kept, with all its players, if one of them is picked.
struct TrackingFilter {
  std::vector<std::string> roles;  ///< Roles or positions, such as DB or CB. Empty picks all.
  std::vector<Condition> where;    ///< All must hold.

  bool selects(const Tracking& play, const TrackedPlayer& player) const;
  /// Refuses an unknown role, and a condition on something that is neither ours nor one of `columns`.
  void check(const std::vector<std::string>& columns) const;
};

}  // namespace understudy
