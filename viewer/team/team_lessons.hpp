#pragma once

#include "playbook/teaching/team_practice.hpp"
#include "viewer/page.hpp"
#include "viewer/policy/trainer.hpp"

namespace understudy::viewer {

/// What a person has taught a team: its roles and its calls. It learns them in the background, and saves
/// them.
class TeamLessons {
 public:
  explicit TeamLessons(const Play& play);

  Notebook& roles() { return roles_.notebook; }
  /// Null where there is nothing to choose between.
  Notebook* calls() { return calls_ ? &calls_->notebook : nullptr; }

  void update(Desk& desk, TeamPractice& practice);
  /// True if play should go on.
  bool draw(TeamPractice& practice);

  bool unsaved() const { return roles_.notebook.unsaved() || (calls_ && calls_->notebook.unsaved()); }
  bool saving() const { return roles_.saving() || (calls_ && calls_->saving()); }
  /// Asks for a file for each of the two that is unsaved.
  void save(Desk& desk);
  void discard();

 private:
  Trainer roles_;
  std::optional<Trainer> calls_;
};

}  // namespace understudy::viewer
