#include "viewer/recovery.hpp"

#include "common/text.hpp"
#include "viewer/pages.hpp"
#include "viewer/user_files.hpp"

namespace understudy::viewer {

namespace fs = std::filesystem;

Fate draw_recovery_row(const fs::path& place, fs::path& doubted, std::string_view words,
                       std::string_view discard_tip, ImGuiKeyChord shortcut) {
  Fate fate = Fate::undecided;
  row_panel(place.c_str(), [&] {
    ImGui::AlignTextToFramePadding();
    text(words, warning_colour);
    ImGui::SameLine(ImGui::GetWindowWidth() - em(12));
    if (main_button("Recover", "Carry on where it stopped", shortcut, em(5))) fate = Fate::recover;
    ImGui::SameLine();
    if (button(place == doubted ? "Yes, lose it" : "Discard…", discard_tip, 0, -FLT_MIN) &&
        std::exchange(doubted, place) == place)
      fate = Fate::discard;
  });
  return fate;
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
    const Draft& draft = drafts_[row];
    const std::string name = !draft.original.empty() ? draft.original.filename().string() : draft.play.name;
    const std::string words = formatted(
        "{} {}", draft.file == to_discard_ ? "Lose for good the changes to" : "There are unsaved changes to",
        name.empty() ? "a new play" : name);
    const Fate fate = draw_recovery_row(draft.file, to_discard_, words, "Delete these changes",
                                        row == 0 && only.empty() ? ImGuiKey_R : 0);
    if (fate == Fate::recover)
      desk.open("Recovering", [draft](const Progress&) { return recovered_play_page(draft); });
    if (fate == Fate::discard) Autosave(draft.file).remove();
    if (fate != Fate::undecided) drafts_.erase(drafts_.begin() + static_cast<std::ptrdiff_t>(row));
  }
}

}  // namespace understudy::viewer
