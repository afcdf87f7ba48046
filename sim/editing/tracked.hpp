#pragma once

#include "datasets/tracking_filter.hpp"
#include "sim/editing/library.hpp"

// Real plays in a playbook.
namespace understudy {

/// From the snap to the whistle, as track rules, under a name that says which play it is.
Play editable(TrackedPlay tracked);

/// The `count` tracked plays in which the team is most like the drawn play's, the best first. Their notes say
/// how like.
Library library_like(const Play& play, int team, std::span<const TrackedPlay> tracked, std::size_t count);

/// Whom to learn from.
struct Opponent {
  std::vector<std::string> roles;
  /// Conditions, such as "=KC" for "team" or "<=3" for "distance".
  std::map<std::string, std::string> where;

  TrackingFilter filter() const;
  /// For the policy's file, such as "DB LB team KC down 3".
  std::string name() const;
  std::size_t plays_among(std::span<const TrackedPlay> plays) const;
};

}  // namespace understudy
