#include "viewer/playbook/recovery.hpp"

#include "common/text.hpp"
#include "viewer/pages.hpp"
#include "viewer/user_files.hpp"

namespace understudy::viewer {

namespace fs = std::filesystem;

bool Recovery::draw_row(Desk& desk, const Draft& draft, bool with_shortcut) {
  const bool doubted = draft.file == to_discard_;
  const std::string name = !draft.original.empty() ? draft.original.filename().string() : draft.play.name;
  ImGui::AlignTextToFramePadding();
  text(formatted("{} {}", doubted ? "Lose for good the changes to" : "There are unsaved changes to",
                 name.empty() ? "a new play" : name),
       warning_colour);
  ImGui::SameLine(ImGui::GetWindowWidth() - em(12));
  if (main_button("Recover", "Carry on where it stopped", with_shortcut ? ImGuiKey_R : 0, em(5))) {
    desk.open("Recovering", [draft](const Progress&) { return recovered_play_page(draft); });
    return true;
  }
  ImGui::SameLine();
  if (!button(doubted ? "Yes, lose it" : "Discard…", "Delete these changes", 0, -FLT_MIN)) return false;
  to_discard_ = draft.file;
  if (doubted) Autosave(draft.file).remove();
  return doubted;
}

void Recovery::draw(Desk& desk, const fs::path& only) {
  if (arrival_.just_now()) {
    looking_.start([only](const Progress&) {
      std::vector<Draft> drafts = abandoned_drafts(drafts_folder());
      std::error_code gone;
      std::erase_if(drafts, [&](const Draft& draft) {
        return !only.empty() && !fs::equivalent(draft.original, only, gone);
      });
      return drafts;
    });
  }
  looking_.take_into(drafts_);
  for (std::size_t row = 0; row < drafts_.size(); ++row) {
    bool dealt_with = false;
    row_panel(drafts_[row].file.filename().c_str(),
              [&] { dealt_with = draw_row(desk, drafts_[row], row == 0 && only.empty()); });
    if (dealt_with) drafts_.erase(drafts_.begin() + static_cast<std::ptrdiff_t>(row));
  }
}

}  // namespace understudy::viewer
