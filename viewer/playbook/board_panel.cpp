#include <imgui_stdlib.h>

#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/board.hpp"
#include "playbook/editing/glossary.hpp"
#include "viewer/playbook/panels.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

void draw_pitch(Workbench& bench) {
  const Board& board = bench.play().board;
  const std::vector<Roster::Pitch>& pitches = roster_of(bench.play()).pitches;
  Vec2 size = pitch_of(bench.play());
  std::size_t chosen =
      std::ranges::find_if(pitches,
                           [&](const Roster::Pitch& pitch) {
                             return pitch.lines == board.lines && (pitch.size == size || !pitch.lines);
                           }) -
      pitches.begin();
  std::vector<std::string> names = names_of(pitches);
  if (chosen == names.size()) names.emplace_back("Your own");
  row_label("Pitch");
  if (pick("##pitch", chosen, names)) {
    bench.edits.apply("the pitch", [pitch = pitches[chosen]](const Rehearsal& now) {
      return with_pitch(now.play(), pitch.size, pitch.lines);
    });
  }
  row_label("Size", "Length and width");
  const float width = share_of_row(2);
  for (const int axis : {0, 1}) {
    if (axis == 1) ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    if (!unit_slider(axis == 0 ? "##length" : "##width", size[axis], {10, 120},
                     {Board::least_side, Board::longest_side}, "m"))
      continue;
    bench.edits.adjust("the size of the pitch", [size = glm::round(size)](const Rehearsal& now) {
      Play play = now.play();
      play.board.pitch = size;
      return play;
    });
  }
}

void draw_switch(Workbench& bench, const char* label, bool Board::* field, const char* tip) {
  if (bool on = bench.play().board.*field; ImGui::Checkbox(label, &on)) {
    bench.edits.apply(lower_case(label), [field, on](const Rehearsal& now) {
      Play play = now.play();
      play.board.*field = on;
      return play;
    });
  }
  tooltip(tip);
}

}  // namespace

bool pick_colour(std::string& colour, const char* usual) {
  std::vector<std::string> names{usual};
  for (const std::string_view name : kit_colours) names.push_back(worded(name));
  std::size_t chosen = (std::ranges::find(kit_colours, colour) - kit_colours.begin() + 1) % names.size();
  if (!pick("##colour", chosen, names)) return false;
  colour = chosen > 0 ? kit_colours[chosen - 1] : "";
  return true;
}

void draw_board_panel(Workbench& bench) {
  draw_pitch(bench);
  const std::vector<std::string>& restarts = roster_of(bench.play()).restarts;
  std::vector<std::string> names{"Open play"};
  std::ranges::transform(restarts, std::back_inserter(names), worded);
  std::size_t chosen =
      (std::ranges::find(restarts, bench.play().board.restart) - restarts.begin() + 1) % names.size();
  row_label("Starts with", "A set piece puts the ball on its spot, on the side of the pitch that it is on");
  if (pick("##restart", chosen, names)) {
    bench.edits.apply("the start", [restart = chosen > 0 ? restarts[chosen - 1] : ""](const Rehearsal& now) {
      return with_restart(now.play(), restart);
    });
  }
  draw_switch(bench, "Offside", &Board::offside, "Draw the line, and stop the play for it");
  ImGui::SameLine(0, em());
  draw_switch(bench, "Live defenders", &Board::live,
              "They may win the ball. Otherwise they only get close, and the play runs as it is drawn");
}

void draw_mark_panel(Workbench& bench, bool just_placed) {
  const std::size_t index = *bench.mark;
  const Mark before = bench.play().board.marks[index];
  Mark mark = before;
  heading(worded(mark.kind));
  if (mark.kind == "text") {
    if (just_placed) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputText("##text", &mark.text, ImGuiInputTextFlags_AutoSelectAll);
  }
  if (mark.kind == "grid")
    fact("Size",
         formatted("{:g} by {:g} m", std::abs(mark.to.x - mark.at.x), std::abs(mark.to.y - mark.at.y)));
  if (mark.kind == "goal") fact("Width", formatted("{:.1f} m", glm::distance(mark.at, mark.to)));
  row_label("Colour");
  pick_colour(mark.colour, "Usual");
  muted(mark.has_two_ends() ? "Drag it to move it, or one of its rings to change its size."
                            : "Drag it to move it.");
  if (mark != before) {
    bench.edits.adjust("the " + mark.kind, [index, mark](const Rehearsal& now) {
      Play play = now.play();
      play.board.marks[index] = mark;
      return play;
    });
  }
  if (!button("Take it off the pitch", "Undo brings it back", ImGuiKey_Delete, -FLT_MIN)) return;
  bench.mark.reset();
  bench.edits.apply("remove the " + mark.kind, [index](const Rehearsal& now) {
    Play play = now.play();
    play.board.marks.erase(play.board.marks.begin() + static_cast<std::ptrdiff_t>(index));
    return play;
  });
}

}  // namespace understudy::viewer
