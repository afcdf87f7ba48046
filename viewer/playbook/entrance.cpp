#include "viewer/playbook/entrance.hpp"

#include <format>

#include "sim/editing/lineup.hpp"
#include "viewer/playbook/pages.hpp"
#include "viewer/playbook/places.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

void Entrance::draw_recovery(Desk& desk) {
  if (arrival_.just_now()) looking_.start([](const Progress&) { return abandoned_drafts(drafts_folder()); });
  if (std::optional<std::vector<Draft>> found = looking_.take()) drafts_ = *std::move(found);
  std::erase_if(drafts_, [&](const Draft& draft) {
    bool dealt_with = false;
    panel(draft.file.filename().c_str(), {0, ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y},
          [&] {
            const bool doubted = draft.file == to_discard_;
            const std::string name =
                !draft.original.empty() ? draft.original.filename().string() : draft.play.name;
            ImGui::AlignTextToFramePadding();
            text(std::format("{}: {}", doubted ? "Lose this for good" : "A play with unsaved changes",
                             name.empty() ? "it has no name" : name),
                 warning_colour);
            ImGui::SameLine(ImGui::GetWindowWidth() - em(12));
            if (main_button("Recover", "Carry on where it stopped", &draft == drafts_.data() ? ImGuiKey_R : 0,
                            em(5))) {
              desk.open("Recovering", [draft](const Progress&) { return recovered_play_page(draft); });
              dealt_with = true;
            }
            ImGui::SameLine();
            if (button(doubted ? "Yes, lose it" : "Discard…", "Delete these changes", 0, -FLT_MIN) &&
                std::exchange(to_discard_, draft.file) == draft.file) {
              Autosave(draft.file).remove();
              dealt_with = true;
            }
          });
    return dealt_with;
  });
}

void Entrance::draw(Desk& desk) {
  panel("playbook", {0, ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y}, [&] {
    if (main_button("Playbook", "Your plays, and the standard ones", ImGuiKey_P)) {
      desk.open("Opening the playbook", [](const Progress&) { return library_page(); });
    }
    ImGui::SameLine();
    draw_new_play_buttons(desk);
    caption("Sketch a play, and see it answered.");
  });
}

void draw_new_play_buttons(Desk& desk, const std::filesystem::path& playbook) {
  for (ImGuiKeyChord shortcut = ImGuiMod_Ctrl | ImGuiKey_N; const Game* game : games()) {
    if (game->grammar() == nullptr) continue;
    const std::string name(game->name());
    if (button(std::format("New {} play", name).c_str(), "Start from nothing", std::exchange(shortcut, 0))) {
      desk.open("Starting",
                [name, playbook](const Progress&) { return play_page(new_play(name), {}, playbook); });
    }
    ImGui::SameLine();
  }
}

}  // namespace understudy::viewer
