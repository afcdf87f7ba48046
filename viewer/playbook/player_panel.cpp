#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/editing/lineup.hpp"
#include "viewer/playbook/calls.hpp"
#include "viewer/playbook/panels.hpp"
#include "viewer/playbook/results_panel.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

class PlayerPanel {
 public:
  explicit PlayerPanel(Workbench& bench)
      : bench_(bench),
        id_(*bench.selected),
        player_(bench.play().players[id_]),
        roster_(roster_of(bench.play())) {}

  void draw() {
    ImGui::PushID(static_cast<int>(id_));
    draw_identity();
    if (std::string bib = player_.bib; roster_.has_board()) {
      row_label("Bib");
      if (pick_colour(bib, "His team's")) adjust("bib", [bib](Assignment& player) { player.bib = bib; });
    }
    if (roster_.build_of != nullptr) draw_build();
    if (game_of(bench_.play()).info.grammar->events.contains("handoff")) draw_handoff();
    draw_route_tree(bench_, id_);
    ImGui::SeparatorText("His rules, in order");
    if (player_.steps.empty()) muted("None yet. Pick one on the left, and point on the field.");
    for (std::size_t step = 0; step < player_.steps.size(); ++step) {
      for (std::size_t rule = 0; rule < player_.steps[step].size(); ++rule) draw_rule(step, rule);
    }
    ImGui::PopID();
    if (roster_.fixed()) return;
    ImGui::Spacing();
    if (button("Take him off the field", "Rules that are aimed at him go too", ImGuiKey_Delete, -FLT_MIN)) {
      bench_.edits.apply("remove " + player_.name,
                         [id = id_](const Rehearsal& now) { return without_player(now.play(), id); });
    }
  }

 private:
  void adjust(std::string_view what, std::function<void(Assignment&)> change) {
    bench_.edits.adjust(formatted("{}'s {}", player_.name, what),
                        [id = id_, change = std::move(change)](const Rehearsal& now) {
                          Play play = now.play();
                          change(play.players[id]);
                          return play;
                        });
  }

  void draw_identity() {
    std::string name = player_.name;
    row_label("Name", "Up to three letters are written on him, and a longer name under him");
    if (!roster_.fixed()) ImGui::SetNextItemWidth(-em(4.4F));
    ImGui::InputText("##name", &name);
    if (ImGui::IsItemDeactivatedAfterEdit() && name != player_.name) {
      bench_.edits.adjust("rename " + player_.name,
                          [id = id_, name](const Rehearsal& now) { return with_name(now.play(), id, name); });
    }
    if (roster_.fixed()) return;
    ImGui::SameLine(0, em(0.25F));
    const std::vector<std::string>& roles = roster_.roles[player_.team];
    std::size_t role = std::ranges::find(roles, player_.role) - roles.begin();
    if (pick("##role", role, roles))
      adjust("position", [role = roles[role]](Assignment& player) { player.role = role; });
    tooltip(roster_.build_of != nullptr ? "His position group, which gives him a typical build"
                                        : "His position");
  }

  void draw_build() {
    const auto measure = [&](const char* label, const char* about, std::optional<double> Assignment::* field,
                             double value, Vec2 range, Vec2 limits, const char* unit) {
      row_label(label, about);
      if (unit_slider(formatted("##{}", label).c_str(), value, range, limits, unit))
        adjust(label, [field, value](Assignment& player) { player.*field = value; });
    };
    const Roster::Build build = roster_.build_of(bench_.play(), player_);
    measure("40-yard time", "It sets his top speed, and how fast he gets there", &Assignment::forty,
            build.forty, {4.2, 6}, {3, 60}, "s");
    measure("Weight", "It counts in blocks and collisions", &Assignment::weight, build.weight, {150, 360},
            {10, 1000}, "lb");
    measure("Strength", "Only against another player's", &Assignment::strength, build.strength, {50, 100},
            {1, 1000}, "");
  }

  void draw_handoff() {
    const Play::Ball& ball = bench_.play().ball;
    if (player_.team != 0 || !ball.track.empty() || bench_.rehearsal().ball(0).holder == id_) return;
    bool takes_it = std::ranges::count(ball.carriers, player_.name) > 0;
    if (ImGui::Checkbox("Takes a hand-off", &takes_it)) {
      bench_.edits.apply("the hand-off", [id = id_, takes_it](const Rehearsal& now) {
        return with_handoff(now, id, takes_it);
      });
    }
    tooltip("He gets the ball when he passes close by whoever has it");
  }

  void draw_rule(std::size_t step, std::size_t index) {
    WrittenRule rule = player_.steps[step][index];
    const std::string label = formatted("{}  {}###rule", index == 0 ? std::to_string(step + 1) : "+",
                                        literal(worded(summary_of(rule))));
    ImGui::PushID(formatted("{} {} {}", step, index, rule.type).c_str());
    bool stays = true;
    const bool bare = rule.type == "track" || rule_type(rule.type).parameters.empty();
    const bool playing = bench_.tick() == 0 || bench_.rehearsal().pose(id_, bench_.tick()).step == step;
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(playing ? ImGuiCol_Header : ImGuiCol_Button));
    const bool open = ImGui::CollapsingHeader(
        label.c_str(), &stays, ImGuiTreeNodeFlags_DefaultOpen | (bare ? ImGuiTreeNodeFlags_Leaf : 0));
    ImGui::PopStyleColor();
    tooltip(rule_type(rule.type).about + ". The cross removes the rule");
    if (open && rule.type == "learned") draw_trust(bench_.rehearsal(), id_, "In this play");
    if (open && !bare && draw_parameters(bench_.play(), Offer::for_player(bench_.play(), id_), rule)) {
      adjust(rule.type, [step, index, rule](Assignment& player) { player.steps[step][index] = rule; });
    }
    ImGui::PopID();
    if (stays) return;
    bench_.edits.apply(
        formatted("remove {}'s {}", player_.name, rule.type),
        [id = id_, step, index](const Rehearsal& now) { return without_rule(now.play(), id, step, index); });
  }

  Workbench& bench_;
  PlayerId id_;
  const Assignment& player_;
  const Roster& roster_;
};

}  // namespace

void draw_player_panel(Workbench& bench) {
  if (bench.selected) return PlayerPanel(bench).draw();
  empty_state("Nobody is selected", "Click a player, or his line, to see his build and rules.");
}

}  // namespace understudy::viewer
