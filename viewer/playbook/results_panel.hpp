#pragma once

#include "engine/play/spread.hpp"
#include "viewer/playbook/side_by_side.hpp"
#include "viewer/playbook/workbench.hpp"

namespace understudy::viewer {

/// How the play came out, and how it comes out over many runs. Those are made while the panel is in view.
class ResultsPanel {
 public:
  void draw(Workbench& bench);

 private:
  void draw_spread(Workbench& bench);
  void draw_gains() const;
  void watch(const Workbench& bench, std::size_t run);

  std::optional<std::size_t> revision_;  ///< Of the play that the spread is for.
  Job<Spread> running_;
  std::optional<Spread> spread_;
  Job<Rehearsal> replaying_;
  std::size_t watched_ = 0;
  SideBySide side_by_side_;
};

/// A learned player's expected miss, or else his quality. Nothing for any other player.
void draw_trust(const Rehearsal& rehearsal, PlayerId player, const std::string& label);

}  // namespace understudy::viewer
