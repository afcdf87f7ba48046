#pragma once

#include <optional>

#include "playbook/teaching/backup.hpp"

namespace understudy {

/// A policy that a person is teaching. It keeps what he has shown and struck out since the last save, so that
/// any of it can be taken back, and backs all of it up. The caller runs the slow part, learning, where he
/// likes.
class Notebook {
 public:
  /// A point in the teaching.
  struct Mark {
    std::size_t episodes = 0;
    std::size_t samples = 0;  ///< Of the last of those.

    auto operator<=>(const Mark&) const = default;
  };

  /// The teaching as it stood, which another thread may learn from.
  struct Draft {
    Teaching teaching;
    Mark mark;
    std::uint64_t edits = 0;
  };

  /// Backups go in `backup_home`, in a folder that is named after `title`. With no home there are none.
  explicit Notebook(const Policy& base, std::filesystem::path backup_home = {}, std::string title = {});

  /// The latest fit, with everything shown since.
  const Policy& policy() const { return policy_; }
  /// The latest fit alone. Nothing ever teaches this one, so any thread may read it.
  const Policy& fitted() const { return fitted_; }
  /// Changes whenever those two are replaced.
  std::uint64_t revision() const { return revision_; }
  /// Of teaching, counting each recorded player's time.
  double seconds() const;

  void begin_episode(Labels labels);
  /// It counts from the next decision on. If the backup has failed this refuses, but keeps the sample.
  void add(Sample sample);
  void end_episode(Ending ending);
  bool in_episode() const { return spell_ != nullptr; }
  Mark mark() const;
  /// Ends the episode, and takes back what was shown after the mark.
  void rewind(Mark to);

  void forget(Selection clip);
  bool can_undo_forget() const { return !forgotten_.empty(); }
  void undo_forget();

  /// Whether the fit is behind the teaching.
  bool stale() const { return fitted_edits_ != edits_ || fitted_mark_ != mark(); }
  /// Whether it is far enough behind to be worth learning again in the middle of a lesson.
  bool overdue() const;
  Draft draft() const;
  /// Whether nothing has been taken back since the draft was made.
  bool stands(const Draft& draft) const { return draft.edits == edits_; }
  /// Takes what was learned from a draft, if that still stands.
  void adopt(const Draft& draft, const Policy& learned);

  bool unsaved() const { return unsaved_; }
  /// For a policy that is in no file: backs it up before returning.
  void mark_unsaved();
  /// The fit, which must not be stale, is now in a file. Older marks mean nothing after this.
  void mark_saved(std::string title);
  void remove_backup();

 private:
  /// Null if backups are off.
  Backup* touch();
  void note_edit();
  void teach_what_is_unfitted();

  Policy base_, fitted_, policy_;
  std::vector<std::shared_ptr<Episode>> taught_;  ///< Only the open one ever changes in place.
  std::vector<Selection> forgotten_;
  Policy::Spell spell_;  ///< Of the open episode.
  std::string recording_;
  std::size_t next_id_ = 0;

  Mark fitted_mark_;
  double fitted_seconds_ = 0;
  std::uint64_t edits_ = 0;
  std::uint64_t fitted_edits_ = 0;
  std::uint64_t revision_ = 0;

  std::filesystem::path backup_home_;
  std::string title_;
  std::optional<Backup> backup_;
  std::vector<Sink::Handle> handles_;  ///< In the journal, of each taught episode.
  bool unsaved_ = false;
};

}  // namespace understudy
