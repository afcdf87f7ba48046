
#include "common/refusal.hpp"
#include "engine/controls.hpp"
#include "engine/play/shipped.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/editing/library.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/teaching/backup.hpp"
#include "render/picture.hpp"
#include "studies/cloning.hpp"
#include "viewer/pages.hpp"
#include "viewer/recovery.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

constexpr float card_width = 25;

/// The old backup goes only once the new page has made its own.
std::unique_ptr<Page> recover(const fs::path& folder, const Progress& progress) {
  const std::string name = folder.filename().string();
  auto page = unsaved_policy_page(Backup::read(folder).learn({.progress = progress}),
                                  name.substr(0, name.rfind(", ")));
  fs::remove_all(folder);
  return page;
}

void teach(Desk& desk, const Game& game) {
  desk.open("Starting", [&game](const Progress&) {
    const Labels labels{{"game", std::string(game.name())}, {"teacher", std::string(person_teacher)}};
    return new_policy_page(Policy(game.schema(), {}, labels), "new " + std::string(game.name()));
  });
}

void draw_first_steps(Desk& desk) {
  row_panel("first steps", [&] {
    caption(narrow() ? "New here?" : "New here? Take a minute to");
    if (main_button("Teach a player, and hand over", "", 0, share_of_row(3))) {
      teach(desk, game_named("soccer"));
      desk.notify("Run and kick for half a minute. Then press Hand over, and watch him play as you did.");
    }
    ImGui::SameLine();
    if (main_button("Draw a play, and run it", "", 0, share_of_row(2))) {
      desk.open("Starting", [](const Progress&) { return play_page(new_play("football")); });
      desk.notify("Pick a formation, drag a route out of a player, and press Play.");
    }
    ImGui::SameLine();
    if (main_button("Open an example", "", 0, share_of_row(1))) {
      desk.open("Opening",
                [](const Progress&) { return play_page(Library::shipped().search("rondo").at(0)->play); });
      desk.notify("Press Play to watch it. The Playbook has many more.");
    }
  });
}

void draw_playbook_entrance(Desk& desk) {
  row_panel("playbook", [&] {
    if (main_button("Playbook", "Your plays, and the standard ones", ImGuiKey_P)) {
      desk.open("Opening the playbook", [](const Progress&) { return library_page(); });
    }
    ImGui::SameLine();
    draw_new_play_buttons(desk);
    if (button("Lead a team…", "Drive the leader of a team play, and the rest key off you", ImGuiKey_L))
      ImGui::OpenPopup("team plays");
    if (!ImGui::BeginPopup("team plays")) return;
    for (const std::string& name : shipped_team_plays()) {
      if (selectable(name.c_str()))
        desk.open("Starting", [name](const Progress&) { return team_page(shipped_team_play(name)); });
    }
    ImGui::EndPopup();
  });
}

class StartPage final : public Page {
 public:
  StartPage() {
    for (const Game* game : games()) cards_.push_back({game, picture_of(*game, game->reset(1))});
  }

  std::string title() const override {
    return abandoned_.empty() && !plays_.has_work() ? "Start" : "Start: work to recover";
  }

  void draw(Desk& desk) override {
    if (arrival_.just_now()) {
      recent_ = recent_files();
      abandoned_ = Backup::abandoned(backup_home());
    }
    const std::size_t columns = narrow() ? (cards_.size() + 1) / 2 : cards_.size();
    const auto count = static_cast<float>(columns);
    const float width = std::min(em(card_width * count), ImGui::GetContentRegionAvail().x);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + (ImGui::GetContentRegionAvail().x - width) / 2);
    ImGui::BeginChild("column", {width, 0});
    ImGui::Dummy({0, std::max(0.0F, (ImGui::GetContentRegionAvail().y - em(34)) / 4)});
    heading("Understudy", 1.9F);
    muted("Show it how you play, and it learns the part while you watch.");
    ImGui::Dummy({0, em(0.3F)});
    draw_recovery(desk);
    plays_.draw(desk);
    if (recent_.empty()) draw_first_steps(desk);
    for (const Card& card : cards_) {
      if ((&card - cards_.data()) % columns != 0) ImGui::SameLine();
      panel(std::string(card.game->name()).c_str(),
            {(width - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count, em(14)},
            [&] { draw_card(desk, card); });
    }
    draw_playbook_entrance(desk);
    ImGui::Dummy({0, em(0.3F)});
    draw_files(desk);
    ImGui::EndChild();
  }

 private:
  struct Card {
    const Game* game;
    Scene picture;
  };

  void draw_card(Desk& desk, const Card& card) const {
    const Game& game = *card.game;
    heading(worded(game.name()));
    Canvas(Canvas::Mouse::ignored).show(card.picture, {0, -ImGui::GetFrameHeightWithSpacing()});
    const auto key = static_cast<ImGuiKeyChord>(ImGuiKey_1 + (&card - cards_.data()));
    if (main_button("Teach", "Drive a player, and a new understudy learns from you", key, share_of_row(3)))
      teach(desk, game);
    ImGui::SameLine();
    if (button("Watch", "A match of scripted teams, or of your policies", ImGuiMod_Shift | key)) {
      desk.open("Starting", [&game](const Progress&) { return match_page(game); });
    }
    ImGui::SameLine();
    if (button("Clone…", "Have an understudy watch a scripted team for ten minutes"))
      ImGui::OpenPopup("scripts");
    if (!ImGui::BeginPopup("scripts")) return;
    for (const std::string& teacher : game.teachers()) {
      if (!selectable(teacher.c_str())) continue;
      desk.open("Learning from " + teacher, [&game, teacher](const Progress& progress) {
        return new_policy_page(
            must(Policy::learn(record_lesson(game, {teacher}), {}, {.progress = progress})),
            teacher + " clone");
      });
    }
    ImGui::EndPopup();
  }

  void draw_recovery(Desk& desk) {
    for (const std::vector<fs::path> listed = abandoned_; const fs::path& folder : listed) {
      const std::string words =
          formatted("{}: {}", folder == to_discard_ ? "Lose this for good" : "Teaching that was never saved",
                    folder.filename().string());
      const Fate fate = draw_recovery_row(folder, to_discard_, words, "Delete this teaching",
                                          folder == listed.front() ? ImGuiKey_Enter : 0);
      if (fate == Fate::recover)
        desk.open("Recovering", [folder](const Progress& progress) { return recover(folder, progress); });
      if (fate == Fate::discard) fs::remove_all(folder);
      if (fate != Fate::undecided) std::erase(abandoned_, folder);
    }
  }

  void draw_files(Desk& desk) const {
    if (button("Open a file…", "A policy, recording, play, clip or tracking file (Ctrl+O)"))
      browse_for_any_file(desk);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    muted("or drop one on this window");
    ImGui::SeparatorText("Recent");
    if (recent_.empty()) muted("What you open or save will be listed here.");
    for (const fs::path& file : recent_) {
      if (list_item(&file, file.filename().string())) desk.open(file);
      ImGui::SameLine(std::max(em(16), ImGui::CalcTextSize(file.filename().c_str()).x + em()));
      ImGui::TextDisabled("%s", file.parent_path().c_str());
    }
  }

  std::vector<Card> cards_;
  Recovery plays_;
  std::vector<fs::path> recent_;
  std::vector<fs::path> abandoned_;
  fs::path to_discard_;
  Arrival arrival_;
};

}  // namespace

std::unique_ptr<Page> start_page() {
  return std::make_unique<StartPage>();
}

}  // namespace understudy::viewer
