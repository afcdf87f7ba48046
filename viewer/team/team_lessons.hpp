#pragma once

#include "playbook/teaching/team_practice.hpp"
#include "viewer/page.hpp"
#include "viewer/policy/relearner.hpp"
#include "viewer/policy/saver.hpp"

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
  bool saving() const { return roles_.saver.saving() || (calls_ && calls_->saver.saving()); }
  /// Asks for a file for each of the two that is unsaved.
  void save(Desk& desk);
  void discard();

 private:
  struct Lesson {
    Lesson(const Policy& blank, std::string title);
    /// True when it has just been saved.
    bool update(Desk& desk, bool teaching);

    std::string name;
    Notebook notebook;
    Relearner relearner{notebook};
    Saver saver;
  };

  static void ask_for_file(Desk& desk, Lesson& lesson, const std::function<void()>& then);

  Lesson roles_;
  std::optional<Lesson> calls_;
};

}  // namespace understudy::viewer
