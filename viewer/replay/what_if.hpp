#pragma once

#include <filesystem>

#include "engine/footage.hpp"
#include "viewer/page.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// Hands chosen players to a policy, and keeps what came of it.
class WhatIf {
 public:
  struct Outcome {
    double from = 0;
    std::set<PlayerId> players;
    std::shared_ptr<const Tracking> match;
  };

  explicit WhatIf(Footage footage) : footage_(std::move(footage)) {}

  void hand_over(double time);
  /// True when a new outcome has just come.
  bool update() { return playing_.take_into(outcome_); }
  void draw(Desk& desk, double time);

  /// Null unless it has something to show at this time.
  const Outcome* at(double time) const;
  const std::optional<Outcome>& outcome() const { return outcome_; }

  std::filesystem::path policy;
  std::set<PlayerId> chosen;
  bool in_their_place = false;  ///< Else the ghosts stand beside the real players.

 private:
  Footage footage_;
  double seconds_ = 5;
  Job<Outcome> playing_;
  std::optional<Outcome> outcome_;
};

}  // namespace understudy::viewer
