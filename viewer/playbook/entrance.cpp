#include "viewer/playbook/entrance.hpp"

#include "common/text.hpp"
#include "engine/game.hpp"
#include "engine/play/shipped.hpp"
#include "playbook/editing/lineup.hpp"
#include "viewer/playbook/pages.hpp"
#include "viewer/team/team_page.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

void draw_playbook_entrance(Desk& desk) {
  row_panel("playbook", [&] {
    if (main_button("Playbook", "Your plays, and the standard ones", ImGuiKey_P)) {
      desk.open("Opening the playbook", [](const Progress&) { return library_page(); });
    }
    ImGui::SameLine();
    draw_new_play_buttons(desk);
    if (button("Lead a team…", "Drive the leader of a team play, and the rest key off you", ImGuiKey_L))
      ImGui::OpenPopup("team plays");
    ImGui::SameLine();
    caption("Sketch a play and see it answered, or lead one.");
    if (!ImGui::BeginPopup("team plays")) return;
    for (const std::string& name : shipped_team_plays()) {
      if (ImGui::Selectable(name.c_str()))
        desk.open("Starting", [name](const Progress&) { return team_page(shipped_team_play(name)); });
    }
    ImGui::EndPopup();
  });
}

void draw_new_play_buttons(Desk& desk, const std::filesystem::path& playbook) {
  for (ImGuiKeyChord shortcut = ImGuiMod_Ctrl | ImGuiKey_N; const Game* game : games()) {
    if (game->info.grammar == nullptr || game->info.maps != nullptr) continue;
    const std::string name(game->name());
    if (button(formatted("New {} play", name).c_str(), "Start from nothing", std::exchange(shortcut, 0))) {
      desk.open("Starting",
                [name, playbook](const Progress&) { return play_page(new_play(name), {}, playbook); });
    }
    ImGui::SameLine();
  }
}

}  // namespace understudy::viewer
