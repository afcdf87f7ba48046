#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/lineup.hpp"
#include "render/team_diagram.hpp"
#include "viewer/pages.hpp"
#include "viewer/playbook/drive_view.hpp"
#include "viewer/playbook/field_view.hpp"
#include "viewer/playbook/line_up_panel.hpp"
#include "viewer/playbook/panels.hpp"
#include "viewer/playbook/policy_panel.hpp"
#include "viewer/playbook/printer.hpp"
#include "viewer/playbook/results_panel.hpp"
#include "viewer/playbook/sharer.hpp"
#include "viewer/recovery.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;
using Tab = Workbench::Tab;

constexpr std::array tab_names{"Line-up", "Player", "Play", "Team", "Results"};

class PlayPage final : public Page {
 public:
  PlayPage(Editor editor, Autosave autosave, const fs::path& playbook)
      : bench_(std::move(editor), std::move(autosave), playbook.empty() ? playbook_folder() : playbook),
        written_(time_written(file())) {
    if (bench_.play().players.empty()) bench_.tab = Tab::line_up;
    if (!bench_.play().team_plays.empty()) bench_.tab = Tab::team;
  }

  std::string title() const override {
    if (!file().empty()) return file().filename().string();
    const std::string& sport = roster_of(bench_.play()).sport;
    return bench_.play().name.empty() ? "New " + (sport.empty() ? bench_.play().game : sport) + " play"
                                      : bench_.play().name;
  }

  std::string status() const override {
    if (saving()) return "saving";
    if (bench_.edits.busy() || correction_.thinking() || policies_.scouting.reading() || sharer_.working())
      return "working";
    if (driving_.is_open()) return driving_.status();
    if (learning()) return "learning";
    if (correction_.open()) return "choosing a correction";
    if (bench_.timeline.playing) return "running";
    return bench_.tick() == 0 ? "planning"
                              : formatted("paused at {:.2f} s", bench_.rehearsal().time_of(bench_.tick()));
  }

  bool show_tab(std::string_view name) override {
    const auto found = std::ranges::find(tab_names, name, lower_case);
    if (found != tab_names.end()) bench_.tab = static_cast<Tab>(found - tab_names.begin());
    return found != tab_names.end();
  }

  void update(Desk& desk) override {
    take_edits(desk);
    correction_.update(bench_);
    policies_.update(bench_, desk);
    driving_.update(bench_, desk);
    sharer_.update(desk);
  }

  void draw(Desk& desk) override {
    if (pressed(ImGuiKey_Escape)) step_back();
    if (!file().empty()) recovery_.draw(desk, file());
    draw_toolbar(desk);
    // A choice that is open has the keys.
    ImGui::BeginDisabled(ImGui::IsPopupOpen("share"));
    if (!driving_.is_open() && !bench_.play().placed_by_game()) {
      panel("rules", {em(7.8F), 0}, [&] { draw_rule_menu(bench_); });
      ImGui::SameLine();
    }
    main_area("field", 19.5F, [&] { draw_field(); });
    ImGui::BeginGroup();
    draw_side(desk);
    ImGui::EndGroup();
    ImGui::EndDisabled();
    if (!ImGui::IsAnyItemActive()) bench_.edits.settle();
  }

  bool can_save() const override { return !is_blank(bench_.play()); }
  bool unsaved() const override {
    return can_save() && (bench_.edits.editor().changed() || bench_.edits.busy() || driving_.learning());
  }
  bool saving() const override { return bench_.edits.saving(); }
  void discard() override { bench_.edits.discard(); }

  void save(Desk& desk, bool under_new_name) override {
    // If something else has written the file since, replacing it needs a yes.
    if (!under_new_name && !file().empty() && time_written(file()) == written_)
      return bench_.edits.save_as(file());
    desk.choose_save_file(
        "Save the play", std::string(play_suffix),
        file().empty() ? offered_file(bench_.playbook, bench_.play().name, play_suffix) : file(),
        [this](const fs::path& chosen) { bench_.edits.save_as(chosen); });
  }

 private:
  const fs::path& file() const { return bench_.edits.editor().file(); }

  bool learning() const { return policies_.learning() || driving_.learning(); }

  void draw_field() {
    const Play& play = bench_.play();
    if (driving_.is_open()) return driving_.draw_field(bench_);
    if (play.placed_by_game() || (bench_.tab == Tab::team && !play.team_plays.empty()))
      states_.show(diagram_of(play, screen_palette),
                   {0, play.placed_by_game() ? 0 : 0.4F * ImGui::GetContentRegionAvail().y});
    if (!play.placed_by_game()) field_.draw(bench_, correction_);
  }

  void take_edits(Desk& desk) {
    const Rehearsal before = bench_.rehearsal();
    const std::size_t revision = bench_.edits.editor().revision();
    const std::size_t numbering = bench_.edits.numbering();
    // Edits may have got through before one that fails.
    const auto catch_up = [&] {
      if (bench_.edits.numbering() != numbering) renumber(before.play());
      if (bench_.edits.editor().revision() == revision) return;
      correction_.drop(bench_);
      bench_.preview.reset();
    };
    bool saved = false;
    try {
      saved = bench_.edits.update();
    } catch (...) {
      catch_up();
      throw;
    }
    catch_up();
    if (!saved) return;
    written_ = time_written(file());
    desk.saved(file());
  }

  void renumber(const Play& before) {
    const auto now = [&](PlayerId player) {
      return player_called(bench_.play(), before.players[player].name);
    };
    field_.gestures.cancel();
    const std::vector<Mark>& marks = bench_.play().board.marks;
    if (marks.size() != before.board.marks.size()) bench_.mark.reset();
    // A text is typed as soon as it is put down.
    if (bench_.marker == "text" && marks.size() > before.board.marks.size()) {
      bench_.take_up(nullptr);
      bench_.mark = marks.size() - 1;
      new_text_ = true;
    }
    if (bench_.selected) bench_.selected = now(*bench_.selected);
    if (!bench_.selected && bench_.rule != nullptr && bench_.rule->kicks())
      bench_.selected = likely_player(bench_.rehearsal(), bench_.tick(), *bench_.rule, std::nullopt);
    for (const PlayerId player : std::exchange(bench_.cast, {})) {
      if (const std::optional<PlayerId> same = now(player)) bench_.cast.insert(*same);
    }
  }

  /// Escape puts down one thing at a time.
  void step_back() {
    if (std::exchange(to_drive_, false) || driving_.is_open()) return driving_.close();
    if (field_.gestures.active()) return field_.gestures.cancel();
    if (correction_.open()) return correction_.drop(bench_);
    if (!bench_.selecting() || bench_.mark || bench_.preview) return bench_.take_up(nullptr);
    bench_.selected.reset();
  }

  void draw_modes(Desk& desk) {
    const bool paused = bench_.tick() > 0 && !bench_.timeline.playing;
    const auto pause = [&](const RuleType* rule) {
      driving_.close();
      constexpr double under_way = 1.5;
      bench_.take_up(rule);
      if (bench_.tick() == 0) bench_.timeline.time = under_way;
    };
    if (segment("Plan", bench_.tick() == 0 && !driving_.is_open(),
                "Back to the start, to line players up and give them rules", ImGuiKey_F1)) {
      driving_.close();
      bench_.take_up(bench_.rule);
      bench_.timeline.time = 0;
    }
    ImGui::BeginDisabled(!bench_.rehearsal().problem().empty() || bench_.play().players.empty());
    if (!bench_.plans_only() &&
        segment("Modify", paused && bench_.rule != nullptr,
                "Pause, and give a player a new rule from that moment on", ImGuiKey_F2)) {
      pause(bench_.rule != nullptr ? bench_.rule : &rule_type("route"));
    }
    if (!bench_.plans_only() && segment("Correct", paused && bench_.rule == nullptr,
                                        "Pause, and drag a player to where he should be", ImGuiKey_F3))
      pause(nullptr);
    if (segment("Drive", driving_.is_open() || to_drive_,
                "Play one player yourself, and he learns his job from it", ImGuiKey_F4) &&
        !driving_.is_open()) {
      bench_.take_up(nullptr);
      to_drive_ = true;
      if (!bench_.selected) desk.notify("Click the player whom you want to drive.");
    }
    if (!bench_.selecting()) to_drive_ = false;
    if (bench_.selected && !field_.gestures.active() && std::exchange(to_drive_, false))
      driving_.open(bench_, *bench_.selected);
    ImGui::EndDisabled();
  }

  void draw_history() {
    constexpr ImGuiKeyChord undo_keys = ImGuiMod_Ctrl | ImGuiKey_Z;
    const std::string undo = bench_.edits.editor().undo_name();
    const std::string redo = bench_.edits.editor().redo_name();
    if (button_if(!undo.empty(), "Undo", undo.empty() ? "Nothing to undo" : "Undo " + undo, undo_keys))
      bench_.edits.undo();
    ImGui::SameLine(0, em(0.25F));
    if (button_if(!redo.empty(), "Redo", redo.empty() ? "Nothing to redo" : "Redo " + redo,
                  ImGuiMod_Ctrl | ImGuiKey_Y) ||
        pressed(undo_keys | ImGuiMod_Shift)) {
      bench_.edits.redo();
    }
    ImGui::SameLine(0, em());
    if (button("Flip", "Left for right", ImGuiKey_F))
      bench_.edits.apply("flip", [](const Rehearsal& now) { return flipped(now.play()); });
  }

  void draw_toolbar(Desk& desk) {
    draw_modes(desk);
    ImGui::Dummy({em(), 0});
    ImGui::SameLine();
    ImGui::BeginDisabled(driving_.is_open());
    draw_history();
    ImGui::EndDisabled();
    ImGui::SameLine(0, em());
    if (!bench_.edits.busy()) idle_at_ = ImGui::GetTime();
    if (ImGui::GetTime() > idle_at_ + 0.3) {
      progress_bar("Running the play", 0, em(10));
    } else if (learning()) {
      progress_bar("Learning", driving_.learning() ? driving_.progress() : policies_.progress(), em(10));
    } else if (const std::optional<Outcome>& outcome = bench_.shown().outcome()) {
      caption(outcome_text(bench_.play(), *outcome));
    }

    end_of_toolbar(19.5F);
    const float width = share_of_row(3);
    if (button("Playbook", "All your plays, and those that come with Understudy", 0, width)) {
      desk.open("Opening the playbook",
                [folder = bench_.playbook](const Progress&) { return library_page(folder); });
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!can_save());
    const auto handout = [&] {
      Play play = bench_.play();
      if (play.name.empty()) play.name = file().stem().stem().string();
      return untimed({play}, "");
    };
    sharer_.draw_button(desk, bench_.playbook, true, handout, width);
    if (can_save() && pressed(ImGuiMod_Ctrl | ImGuiKey_P))
      sharer_.ask(desk, bench_.playbook, handout(), Handout::pdf);
    ImGui::SameLine();
    if (button("Save", "Until you do, a draft is kept in case of a crash (Ctrl+S)", 0, width))
      save(desk, false);
    ImGui::EndDisabled();
  }

  void draw_side(Desk& desk) {
    if (driving_.is_open()) return panel("drive", {}, [&] { driving_.draw_panel(bench_); });
    if (bench_.mark)
      return panel("mark", {}, [&] { draw_mark_panel(bench_, std::exchange(new_text_, false)); });
    if (correction_.open()) return panel("correction", {}, [&] { correction_.draw_panel(bench_); });
    if (bench_.casting()) return panel("policies", {}, [&] { policies_.draw(bench_, desk); });
    constexpr std::array tips{"Players and formations", "The selected player's build and rules",
                              "Its name, notes and switches, and what is drawn",
                              "Roles and states, for players who act together",
                              "How it comes out, once and over many runs"};
    constexpr std::array keys{ImGuiKey_F5, ImGuiKey_F6, ImGuiKey_F7, ImGuiKey_F9, ImGuiKey_F8};
    for (int tab = 0; tab < std::ssize(tab_names); ++tab) {
      if (segment(tab_names[tab], bench_.tab == static_cast<Tab>(tab), tips[tab], keys[tab]))
        bench_.tab = static_cast<Tab>(tab);
    }
    ImGui::NewLine();
    panel(tab_names[static_cast<std::size_t>(bench_.tab)], {}, [&] {
      if (bench_.tab == Tab::line_up) line_up_.draw(bench_, desk);
      if (bench_.tab == Tab::player) draw_player_panel(bench_);
      if (bench_.tab == Tab::play) draw_play_panel(bench_, desk);
      if (bench_.tab == Tab::team) draw_team_panel(bench_, desk);
      if (bench_.tab == Tab::results) results_.draw(bench_);
    });
  }

  Workbench bench_;
  fs::file_time_type written_;
  FieldView field_;
  Correction correction_;
  LineUpPanel line_up_;
  ResultsPanel results_;
  PolicyPanel policies_;
  DriveView driving_;
  Sharer sharer_;
  Canvas states_;
  Recovery recovery_;
  double idle_at_ = 0;
  bool new_text_ = false;
  bool to_drive_ = false;  ///< As soon as a player is selected.
};

}  // namespace

std::unique_ptr<Page> play_page(Play play, const fs::path& file, const fs::path& playbook) {
  return std::make_unique<PlayPage>(Editor(std::move(play), file), Autosave::in(drafts_folder()), playbook);
}

std::unique_ptr<Page> recovered_play_page(const Draft& draft) {
  return std::make_unique<PlayPage>(draft.restore(), Autosave(draft.file), "");
}

}  // namespace understudy::viewer
