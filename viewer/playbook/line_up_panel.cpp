#include "viewer/playbook/line_up_panel.hpp"

#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/board.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/matchups.hpp"
#include "playbook/scouting.hpp"
#include "viewer/playbook/calls.hpp"
#include "viewer/playbook/panels.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

bool has_team(const Play& play, int team) {
  return std::ranges::count(play.players, team, &Assignment::team) > 0;
}

void draw_recruits(Workbench& bench, int team) {
  ImGui::SeparatorText("Add a player");
  for (int key = ImGuiKey_1; const std::string& role : team == neutrals
                                                           ? std::vector<std::string>{"MF"}
                                                           : roster_of(bench.play()).roles[team]) {
    const Workbench::Recruit recruit{team, role};
    const bool on = bench.recruit == recruit;
    if (chip(team == neutrals ? "A neutral" : role, on, "Then click on the field", key++))
      bench.take_up(nullptr, on ? std::nullopt : std::optional(recruit));
  }
  ImGui::NewLine();
}

/// A coverage that was called goes on being played, by the new players from their new places.
Play lined_up(const Play& before, const Play& formation) {
  Play play = with_formation(before, formation);
  if (play.defence.empty() || !has_team(formation, 1) || !has_team(play, 0)) return play;
  return scouting_of(play).against_call(play, call_with(play, "as-drawn"));
}

}  // namespace

void LineUpPanel::load(const Workbench& bench) {
  loading_.start([playbook = bench.playbook, game = bench.play().game](const Progress& progress) {
    Library library = Library::with_shipped(playbook);
    std::erase_if(library.entries, [&](const Library::Entry& entry) {
      return !entry.is_formation() || entry.play.game != game;
    });
    // His own come first.
    std::ranges::stable_partition(library.entries,
                                  [](const Library::Entry& entry) { return !entry.file.empty(); });
    return Shelf::of(std::move(library), progress);
  });
}

void LineUpPanel::draw_formations(Workbench& bench) const {
  const float width = share_of_row(2);
  const bool board = roster_of(bench.play()).has_board();
  int count = 0;
  std::vector<const Library::Entry*> entries = formations_.library.search("");
  std::ranges::stable_partition(entries, [&](const Library::Entry* entry) {
    return !board || pitch_of(entry->play) == pitch_of(bench.play());
  });
  for (const Library::Entry* listed : entries) {
    const Library::Entry& entry = *listed;
    if (team_ == neutrals || (!has_team(entry.play, team_) && !board)) continue;
    if (count++ % 2 == 1) ImGui::SameLine();
    if (thumbnail(formations_.thumbnail(entry), entry.play.name, width)) {
      bench.timeline.time = 0;
      bench.edits.apply("line up in " + entry.play.name, [formation = entry.play, board,
                                                          team = team_](const Rehearsal& now) {
        return lined_up(now.play(), board ? fitted_to(now.play(), team, formation) : formation);
      });
    }
    tooltip(formatted("{}{}Players who stay keep their rules.", entry.play.notes,
                      entry.play.notes.empty() ? "" : "\n\n"));
  }
  if (count == 0 && team_ != neutrals && !loading_.running())
    muted("None yet. Drag the players into place, and save them below.");
}

void LineUpPanel::draw_saving(const Workbench& bench, Desk& desk) {
  ImGui::SetNextItemWidth(-em(3.9F));
  const bool entered = ImGui::InputTextWithHint("##formation", "A name for this formation", &name_,
                                                ImGuiInputTextFlags_EnterReturnsTrue);
  const bool ready = has_team(bench.play(), team_) && !trimmed(name_).empty();
  ImGui::SameLine();
  const bool clicked = button_if(ready, "Save", "Keep these places among your formations", 0, -FLT_MIN);
  if (!ready || !(entered || clicked)) return;
  const std::filesystem::path folder = bench.playbook / "formations";
  std::filesystem::create_directories(folder);
  const std::filesystem::path file = unused_file(folder, name_, play_suffix);
  store_play(formation_of(bench.play(), team_, std::string(trimmed(name_))), file);
  desk.notify("Saved " + file.string() + ".");
  name_.clear();
  load(bench);
}

void LineUpPanel::draw(Workbench& bench, Desk& desk) {
  if (arrival_.just_now()) load(bench);
  loading_.take_into(formations_);
  if (loading_.running()) keep_animating();
  const Roster& roster = roster_of(bench.play());
  if (const std::string foul = foul_in(bench.play()); !foul.empty()) text(foul, warning_colour);
  if (!roster.fixed()) {
    if (roster.has_board()) draw_board_panel(bench);
    for (int team = 0; team <= (roster.has_board() ? neutrals : 1); ++team) {
      if (chip(team == neutrals ? "Neutral" : roster.teams[team], team == team_,
               team == neutrals ? "Those who play for whoever has the ball" : "The side to line up",
               ImGuiMod_Shift | (ImGuiKey_1 + team)))
        team_ = team;
    }
    ImGui::NewLine();
    draw_recruits(bench, team_);
  }
  team_ == 0 ? draw_protections(bench) : draw_defensive_calls(bench);
  ImGui::SeparatorText("Formations");
  ImGui::BeginChild("formations", {0, -ImGui::GetFrameHeightWithSpacing()});
  draw_formations(bench);
  ImGui::EndChild();
  draw_saving(bench, desk);
}

}  // namespace understudy::viewer
