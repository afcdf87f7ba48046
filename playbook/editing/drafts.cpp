#include "playbook/editing/drafts.hpp"

#include <algorithm>
#include <fstream>
#include <random>

#include <sys/file.h>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "engine/play/file.hpp"
#include "playbook/editing/library.hpp"
#include "playbook/editing/lineup.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view heading = "// Unsaved changes to ";

fs::path original_of(const fs::path& draft) {
  std::string line;
  std::getline(std::ifstream(draft), line);
  return line.starts_with(heading) ? line.substr(heading.size()) : "";
}

/// Null if someone else has the lock. It is on a file beside the draft, because each write replaces that.
std::shared_ptr<std::FILE> locked(const fs::path& draft, int kind) {
  const std::string name = draft.string() + ".lock";
  std::FILE* file = std::fopen(name.c_str(), "ae");
  if (file == nullptr) return nullptr;
  if (flock(fileno(file), kind | LOCK_NB) != 0) {
    std::fclose(file);
    return nullptr;
  }
  return {file, [name](std::FILE* held) {
            std::remove(name.c_str());
            std::fclose(held);
          }};
}

}  // namespace

Editor Draft::restore() const {
  Editor editor(new_play(play.game));
  try {
    if (!original.empty()) editor = Editor::open(original);
  } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch)
    // The original is gone, so the draft stands alone.
  }
  editor.restore(play);
  return editor;
}

std::vector<Draft> abandoned_drafts(const fs::path& folder) {
  std::vector<Draft> drafts;
  for (const fs::path& file : files_below(folder)) {
    if (!file.string().ends_with(play_suffix) || !locked(file, LOCK_SH)) continue;
    try {
      drafts.push_back({file, original_of(file), open_play(file)});
    } catch (const Refusal&) {
      continue;
    }
  }
  std::ranges::sort(drafts, std::greater(), [](const Draft& draft) {
    std::error_code gone;
    return fs::last_write_time(draft.file, gone);
  });
  return drafts;
}

Autosave::Autosave(fs::path draft) : draft_(std::move(draft)) {
  std::error_code reported_below;
  fs::create_directories(draft_.parent_path(), reported_below);
  lock_ = locked(draft_, LOCK_EX);
  if (!lock_) throw Refusal(file_error(draft_, "take it for unsaved work").message);
}

void Autosave::remove() const {
  std::error_code gone;
  fs::remove(draft_, gone);
}

Autosave Autosave::in(const fs::path& folder) {
  std::random_device dice;
  return Autosave(folder / formatted("{:08x}{:08x}.play.json", dice(), dice()));
}

void Autosave::keep(const Editor& editor) const {
  if (!editor.changed() || editor.play().players.empty()) return remove();
  const std::string original = editor.file().empty() ? "" : fs::absolute(editor.file()).string();
  const bool one_line = original.find_first_of("\r\n") == std::string::npos;
  must(
      replace_file(draft_, formatted("{}{}\n{}", heading, one_line ? original : "", text_of(editor.play()))));
}

}  // namespace understudy
