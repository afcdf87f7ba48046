#include "sim/editing/drafts.hpp"

#include <algorithm>
#include <format>
#include <fstream>
#include <random>

#include "core/file.hpp"
#include "datasets/refusal.hpp"
#include "sim/editing/library.hpp"
#include "sim/editing/lineup.hpp"
#include "sim/play/file.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view heading = "// Unsaved changes to ";

fs::path original_of(const fs::path& draft) {
  std::string line;
  std::getline(std::ifstream(draft), line);
  return line.starts_with(heading) ? line.substr(heading.size()) : "";
}

}  // namespace

Editor Draft::restore() const {
  Editor editor(new_play(play.game));
  try {
    if (!original.empty()) editor = Editor::open(original);
  } catch (
      const Refusal&) {  // NOLINT(bugprone-empty-catch): the original is gone, so the draft stands alone.
  }
  editor.restore(play);
  return editor;
}

std::vector<Draft> drafts_in(const fs::path& folder) {
  std::vector<Draft> drafts;
  for (Library::Entry& entry : Library::of({folder}).entries) {
    drafts.push_back({entry.file, original_of(entry.file), std::move(entry.play)});
  }
  std::ranges::sort(drafts, std::greater(), [](const Draft& draft) {
    std::error_code gone;
    return fs::last_write_time(draft.file, gone);
  });
  return drafts;
}

std::optional<Draft> draft_for(const fs::path& original, const fs::path& folder) {
  for (Draft& draft : drafts_in(folder)) {
    std::error_code gone;
    if (fs::equivalent(draft.original, original, gone)) return std::move(draft);
  }
  return std::nullopt;
}

Autosave Autosave::in(const fs::path& folder) {
  std::random_device dice;
  return Autosave(folder / std::format("{:08x}{:08x}.play.json", dice(), dice()));
}

void Autosave::keep(const Editor& editor) const {
  std::error_code ignored;
  if (!editor.changed() || editor.play().players.empty()) {
    fs::remove(draft_, ignored);
    return;
  }
  const std::string original = editor.file().empty() ? "" : fs::absolute(editor.file()).string();
  const bool one_line = original.find_first_of("\r\n") == std::string::npos;
  fs::create_directories(draft_.parent_path(), ignored);
  must(replace_file(draft_,
                    std::format("{}{}\n{}", heading, one_line ? original : "", text_of(editor.play()))));
}

}  // namespace understudy
