#include "viewer/playbook/sharer.hpp"

#include "viewer/playbook/printer.hpp"

namespace understudy::viewer {
namespace {

struct Form {
  const char* name;
  const char* about;
};
/// For each Handout.
constexpr std::array<Form, 6> forms{{
    {"A page for phones", "One file that plays with no internet. Each player can see only his own job"},
    {"A video", "An MP4 file, for a chat or a projector"},
    {"A GIF", "A short loop"},
    {"A picture", "A PNG file"},
    {"A PDF", "To print"},
    {"A 3D page", "To see it from any player's eyes, or in a headset"},
}};

}  // namespace

void Sharer::draw_button(Desk& desk, const std::filesystem::path& playbook, bool one_play,
                         const std::function<PracticePlan()>& what, float width) {
  if (working()) return progress_bar("Sharing", job_.progress(), width != 0 ? width : em(4.5F));
  if (main_button("Share…", "Hand it to your players", ImGuiMod_Ctrl | ImGuiKey_E, width))
    ImGui::OpenPopup("share");
  ImGui::SetNextWindowPos(ImGui::GetItemRectMax(), ImGuiCond_Always, {1, 0});
  if (!ImGui::BeginPopup("share")) return;
  for (std::size_t index = 0; index < forms.size(); ++index) {
    const auto handout = static_cast<Handout>(index);
    const bool offered = one_play || handout != Handout::solid;
    if (menu_item(forms[index].name, std::to_string(index + 1).c_str(), offered) ||
        (offered && pressed(ImGuiKey_1 + static_cast<int>(index)))) {
      ImGui::CloseCurrentPopup();
      ask(desk, playbook, what(), handout);
    }
    tooltip(offered ? forms[index].about : "Open a play, and share that");
  }
  ImGui::EndPopup();
}

void Sharer::ask(Desk& desk, const std::filesystem::path& playbook, PracticePlan plan, Handout handout) {
  const std::string ending(handout_endings[static_cast<std::size_t>(handout)]);
  const std::filesystem::path offered =
      offered_file(playbook, plan.name + (handout == Handout::solid ? " 3d" : ""), ending);
  desk.choose_save_file(forms[static_cast<std::size_t>(handout)].name, ending, offered,
                        [this, handout, plan = std::move(plan)](const std::filesystem::path& file) {
                          job_.start([=](const Progress& progress) {
                            share(plan, handout, file, progress, {true});  // The dialog has asked.
                            return file;
                          });
                        });
}

void Sharer::update(Desk& desk) {
  if (working()) keep_animating();
  if (const std::optional<std::filesystem::path> file = job_.take()) desk.hand_out(*file);
}

}  // namespace understudy::viewer
