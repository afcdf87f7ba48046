#pragma once

#include <deque>

#include "playbook/editing/drafts.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// An Editor that works off the window's thread, one task at a time, and keeps a draft of what is unsaved.
class EditQueue {
 public:
  /// It runs on another thread, so it must capture by value.
  using Change = std::function<Play(const Rehearsal&)>;

  EditQueue(Editor editor, Autosave autosave) : editor_(std::move(editor)), autosave_(std::move(autosave)) {}

  /// It changes only in `update`.
  const Editor& editor() const { return editor_; }
  /// Goes up with each edit that may have renumbered the players or their steps.
  std::size_t numbering() const { return numbering_; }
  /// Whether an edit has yet to show.
  bool busy() const { return waits_for(Kind::renumber) || waits_for(Kind::adjust); }
  bool saving() const { return waits_for(Kind::save); }

  /// Refuses while an earlier one has yet to show, because the numbers in this one may then be out of date.
  void apply(const std::string& what, Change change);
  /// One moment of a drag, which must leave the numbering alone. Those of one name are one undo until
  /// `settle`.
  void adjust(const std::string& what, Change change);
  void settle();
  void undo();
  void redo();
  void save_as(const std::filesystem::path& file);
  void discard();

  /// Takes up finished work, and throws what it threw. True when a save has ended.
  bool update();

 private:
  enum class Kind : std::uint8_t { renumber, adjust, save, tidy };
  struct Task {
    Kind kind = Kind::tidy;
    std::string what;
    std::function<void(Editor&)> run;
  };

  bool waits_for(Kind kind) const;
  void start_next();

  Editor editor_;
  Autosave autosave_;
  std::deque<Task> tasks_;  ///< The first is the job's, while that runs.
  Job<Editor> job_;
  std::size_t numbering_ = 0;
  std::size_t kept_revision_ = 0;
  std::chrono::steady_clock::time_point kept_at_;
  bool adjusting_ = false;
};

}  // namespace understudy::viewer
