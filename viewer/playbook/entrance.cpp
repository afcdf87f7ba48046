#include "viewer/playbook/entrance.hpp"

#include <format>

#include "sim/editing/lineup.hpp"
#include "sim/game.hpp"
#include "viewer/playbook/pages.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

void draw_playbook_entrance(Desk& desk) {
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
