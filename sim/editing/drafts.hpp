#pragma once

#include "sim/editing/editor.hpp"

// Autosave. A draft is an ordinary play file, whose first line is a comment that names the file it is for.
namespace understudy {

struct Draft {
  std::filesystem::path file;
  std::filesystem::path original;  ///< Empty for a play that was never saved.
  Play play;

  /// An editor on the original, with the draft as one edit that can be undone.
  Editor restore() const;
};

/// Newest first. A draft that cannot be read is left alone.
std::vector<Draft> drafts_in(const std::filesystem::path& folder);
std::optional<Draft> draft_for(const std::filesystem::path& original, const std::filesystem::path& folder);

/// Keeps one editor's unsaved work on the disk.
class Autosave {
 public:
  /// Under a new name in the folder.
  static Autosave in(const std::filesystem::path& folder);
  explicit Autosave(std::filesystem::path draft) : draft_(std::move(draft)) {}

  /// Writes the draft in one step, or removes it once there is nothing unsaved.
  void keep(const Editor& editor) const;

 private:
  std::filesystem::path draft_;
};

}  // namespace understudy
