#include <imgui.h>
#include <imgui_stdlib.h>

#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/editing/library.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/editing/notation.hpp"
#include "playbook/sharing/film.hpp"
#include "viewer/pages.hpp"
#include "viewer/playbook/calls.hpp"
#include "viewer/playbook/panels.hpp"
#include "viewer/replay/replay_page.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

template <class T>
void adjust(Workbench& bench, const char* what, T Play::* field, T value) {
  if (bench.play().*field == value) return;
  bench.edits.adjust(what, [field, value = std::move(value)](const Rehearsal& now) {
    Play play = now.play();
    play.*field = value;
    return play;
  });
}

void draw_words(Workbench& bench) {
  const Play& play = bench.play();
  ImGui::PushItemWidth(-FLT_MIN);
  if (std::string name = play.name; ImGui::InputTextWithHint("##name", "The play's name", &name))
    adjust(bench, "the name", &Play::name, name);
  if (std::string tags = listed(play.tags, play.tags.size());
      ImGui::InputTextWithHint("##tags", ("Tags: " + roster_of(play).example_tags).c_str(), &tags)) {
    adjust(bench, "the tags", &Play::tags, tags_in(tags));
  }
  muted("Notes for its card");
  std::string notes = play.notes;
  if (ImGui::InputTextMultiline("##notes", &notes, {-FLT_MIN, em(4.6F)}, ImGuiInputTextFlags_WordWrap))
    adjust(bench, "the notes", &Play::notes, notes);
  ImGui::PopItemWidth();
  if (!play.variant_of.empty()) fact("A variant of", play.variant_of);
}

void draw_switches(Workbench& bench) {
  const Play& play = bench.play();
  if (const std::vector<std::string>& levels = roster_of(play).levels; !levels.empty()) {
    std::vector<std::string> names(levels.size());
    std::ranges::transform(levels, names.begin(), spoken);
    std::size_t level = (std::ranges::find(levels, play.level) - levels.begin()) % levels.size();
    row_label("Level",
              "It sets the hash marks, and the speed and weight of players who have none of their own");
    if (pick("##level", level, names))
      adjust(bench, "the level", &Play::level, level > 0 ? levels[level] : "");
  }
  row_label("Lasts at most");
  if (double seconds = play.seconds; unit_slider(
          "##seconds", seconds, {1, roster_of(play).has_board() ? 60 : 20}, {0.1, Play::most_seconds}, "s")) {
    adjust(bench, "the length", &Play::seconds, seconds);
  }
  if (!play.ball.track.empty() &&
      button("Free the ball",
             "It follows the tracking now. Freed, it is snapped, thrown and carried as the rules say", 0,
             -FLT_MIN)) {
    bench.edits.apply("free the ball", [](const Rehearsal& now) { return with_free_ball(now.play()); });
  }
  if (!game_of(play).info.has_outcomes) return;
  if (bool on = play.collisions; ImGui::Checkbox("Collisions", &on))
    adjust(bench, "collisions", &Play::collisions, on);
  tooltip("Without them players pass through each other, and nobody is blocked or tackled");
  ImGui::SameLine(0, em());
  if (bool on = play.referee; ImGui::Checkbox("Referee", &on))
    adjust(bench, "the referee", &Play::referee, on);
  tooltip("Without one there is no whistle and no outcome, and players only follow their rules");
}

void draw_filters(Workbench& bench) {
  ImGui::SeparatorText("Show");
  const auto& teams = roster_of(bench.play()).teams;
  std::size_t whose = bench.only_selected ? 3 : bench.only_team.value_or(-1) + 1;
  if (pick("##whose", whose,
           {"Everyone's rules", teams[0] + " only", teams[1] + " only", "The selected player only"})) {
    bench.only_selected = whose == 3;
    bench.only_team = whose == 1 || whose == 2 ? std::optional(static_cast<int>(whose) - 1) : std::nullopt;
  }
  tooltip("Hidden rules still play");
  if (!ImGui::BeginTable("rules", 2)) return;
  for (const auto& [type, count] : rule_counts(bench.play())) {
    ImGui::TableNextColumn();
    bool shown = !bench.hidden.contains(type);
    if (ImGui::Checkbox(formatted("{} ({})###{}", worded(type), count, type).c_str(), &shown) &&
        bench.hidden.erase(type) == 0) {
      bench.hidden.insert(type);
    }
  }
  ImGui::EndTable();
}

}  // namespace

void draw_play_panel(Workbench& bench, Desk& desk) {
  draw_words(bench);
  draw_switches(bench);
  draw_filters(bench);
  draw_likeness_buttons(desk, bench.play(), bench.playbook);
  if (!draw_3d_button()) return;
  open_in_3d(desk, [rehearsal = bench.rehearsal()](const Progress& progress) {
    return footage_of(rehearsal, 1, progress);
  });
}

}  // namespace understudy::viewer
