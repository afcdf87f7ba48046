#pragma once

#include "core/replacing.hpp"
#include "playbook/editing/rehearsal.hpp"

namespace understudy {

/// With the files that it names as they are from the one that holds it named in full, and the reverse.
Play with_files_found(Play play, const std::filesystem::path& file);
Play with_files_named_from(Play play, const std::filesystem::path& file);

/// There is nothing yet to run or to save.
inline bool is_blank(const Play& play) {
  return play.players.empty() && play.team_plays.empty();
}

/// Loads a play, and names its files in full so that it can be edited and run from anywhere.
Play open_play(const std::filesystem::path& file);
/// Saves it with its files named from its own folder again.
void store_play(Play play, const std::filesystem::path& file, Force force = {});

/// A play being edited, with its history. The play always keeps to its game's grammar.
class Editor {
 public:
  static constexpr std::size_t most_undos = 200;

  /// `file` is where it is stored as it stands; with none, it has yet to be saved.
  explicit Editor(Play play, std::filesystem::path file = {});
  static Editor open(const std::filesystem::path& file) { return Editor(open_play(file), file); }

  const Play& play() const { return rehearsal_.play(); }
  const Rehearsal& rehearsal() const { return rehearsal_; }
  const std::filesystem::path& file() const { return file_; }
  bool changed() const { return changed_; }
  /// Goes up whenever the play changes.
  std::size_t revision() const { return revision_; }

  /// Makes `next` the play, or refuses it and changes nothing. `what` names the edit for undo.
  void apply(std::string what, Play next);
  /// Edits of the same name, such as the moments of one drag, are one undo until `settle`.
  void adjust(std::string what, Play next);
  void settle() { adjusting_ = false; }
  /// Takes up unsaved work as one edit, even if it cannot run now.
  void restore(Play draft);

  /// Empty if there is nothing to undo, or to redo.
  std::string undo_name() const { return undos_.empty() ? "" : undos_.back().what; }
  std::string redo_name() const { return redos_.empty() ? "" : redos_.back().what; }
  void undo() { travel(undos_, redos_); }
  void redo() { travel(redos_, undos_); }

  /// Its own file needs no force.
  void save_as(const std::filesystem::path& file, Force force = {});

 private:
  struct Edit {
    std::string what;
    Play play;
  };

  void travel(std::vector<Edit>& from, std::vector<Edit>& to);
  void take(Rehearsal rehearsal);

  Rehearsal rehearsal_;
  Play saved_;
  std::filesystem::path file_;
  std::vector<Edit> undos_, redos_;
  std::size_t revision_ = 0;
  bool changed_ = false;
  bool adjusting_ = false;
};

}  // namespace understudy
