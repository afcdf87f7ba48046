#pragma once

#include "playbook/editing/editor.hpp"

// Autosave. A draft is an ordinary play file, whose first line is a comment that names the file it is for.
namespace understudy {

struct Draft {
  std::filesystem::path file;
  std::filesystem::path original;  ///< Empty for a play that was never saved.
  Play play;

  /// An editor on the original, with the draft as one edit that can be undone.
  Editor restore() const;
};

/// Those that no Autosave is keeping, newest first. A draft that cannot be read is left alone.
std::vector<Draft> abandoned_drafts(const std::filesystem::path& folder);

/// Keeps one editor's unsaved work on the disk.
class Autosave {
 public:
  /// Under a new name in the folder.
  static Autosave in(const std::filesystem::path& folder);
  /// The draft is this one's, and its copies', for as long as they live. Refuses if it is another's.
  explicit Autosave(std::filesystem::path draft);

  /// Writes the draft in one step, or removes it once there is nothing unsaved.
  void keep(const Editor& editor) const;
  void remove() const;

 private:
  std::filesystem::path draft_;
  std::shared_ptr<std::FILE> lock_;
};

}  // namespace understudy
