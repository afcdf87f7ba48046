#include "common/text.hpp"
#include "engine/rules/target.hpp"
#include "playbook/editing/glossary.hpp"
#include "viewer/playbook/gestures.hpp"
#include "viewer/playbook/panels.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

/// The first letter of the name that is not taken. It is then taken.
char letter_for(const std::string& name, std::string& taken) {
  const std::size_t free = name.find_first_not_of(taken);
  return free != std::string::npos ? (taken += name[free]).back() : '\0';
}

ImGuiKeyChord key_of(char letter) {
  return letter >= 'a' && letter <= 'z' ? ImGuiKey_A + (letter - 'a') : 0;
}

bool tool_button(const std::string& label, bool on, const std::string& tip, char letter) {
  const ImGuiKeyChord key = key_of(letter);
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  const bool clicked = toggle_button(label.c_str(), on, tip, key, -FLT_MIN);
  ImGui::PopStyleVar();
  const std::string hint(key != 0 ? 1 : 0, static_cast<char>(std::toupper(letter)));
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::GetWindowDrawList()->AddText(
      {ImGui::GetItemRectMax().x - padding.x - ImGui::CalcTextSize(hint.c_str()).x,
       ImGui::GetItemRectMin().y + padding.y},
      ImGui::GetColorU32(on ? ImGuiCol_Text : ImGuiCol_TextDisabled), hint.c_str());
  return clicked;
}

void draw_order(Workbench& bench) {
  auto order = static_cast<std::size_t>(bench.order);
  ImGui::SeparatorText("It goes");
  if (bench.tick() > 0) {
    std::size_t joins = bench.order == Slot::Order::with ? 1 : 0;
    if (pick("##order", joins, {"From now", "Alongside"})) bench.order = static_cast<Slot::Order>(joins);
    return tooltip("Whether the new rule takes over, or runs alongside the one that he is playing");
  }
  if (pick("##order", order, {"After", "Alongside", "Before", "Instead"}))
    bench.order = static_cast<Slot::Order>(order);
  tooltip("Where the new rule goes among those that he has");
}

void draw_markers(Workbench& bench, std::string& taken) {
  constexpr std::array tips{"A cone", "A small goal, or a gate", "An area with a cone at each corner",
                            "A few words on the pitch"};
  ImGui::SeparatorText("Kit");
  for (std::size_t index = 0; index < Mark::kinds.size(); ++index) {
    const std::string kind(Mark::kinds[index]);
    if (!tool_button(worded(kind), bench.marker == kind, tips[index], letter_for(kind, taken))) continue;
    bench.take_up(nullptr);
    bench.marker = kind;
    bench.timeline.time = 0;
  }
}

void draw_other_targets(Workbench& bench) {
  if (roster_of(bench.play()).has_board() || bench.pointing() != Parameter::Kind::target || !bench.selected ||
      !why_not_now(bench, *bench.selected, *bench.rule).empty())
    return;
  if (!why_not_at(bench.play(), *bench.selected, *bench.rule, std::string(Target::ball)).empty()) return;
  ImGui::SeparatorText("Or aim at");
  if (button("The ball", "Wherever it is", 0, -FLT_MIN))
    aim_at(bench, *bench.selected, std::string(Target::ball));
  if (button("The carrier", "Whoever has the ball, or is being passed it", 0, -FLT_MIN)) {
    aim_at(bench, *bench.selected, std::string(Target::carrier));
  }
}

}  // namespace

void draw_rule_menu(Workbench& bench) {
  std::string taken = "fvo";
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.2F));
  if (tool_button("Select", bench.selecting(), "Pick a player, or drag him", 'v')) bench.take_up(nullptr);
  ImGui::SeparatorText("Rules");
  for (const RuleType* type : rules_on_offer(bench.play())) {
    const std::string reason = bench.selected ? why_not_now(bench, *bench.selected, *type) : "";
    const std::string tip =
        reason.empty() ? type->about
                       : formatted("Not for {}: {}.\n\nChange where it goes, below, or select another player",
                                   bench.play().players[*bench.selected].name, reason);
    // On a board one rule is given to many in turn, so none is greyed out for the last of them.
    const bool board = roster_of(bench.play()).has_board();
    ImGui::BeginDisabled(bench.play().players.empty() || (!reason.empty() && bench.rule != type && !board));
    const char letter = letter_for(type->name, taken);
    if (tool_button(worded(type->name), bench.rule == type, tip, letter)) {
      if (!reason.empty()) bench.selected.reset();
      bench.take_up(type);
    }
    ImGui::EndDisabled();
    // Its key then means it for somebody else.
    if (!reason.empty() && key_of(letter) != 0 && pressed(key_of(letter))) {
      bench.selected.reset();
      bench.take_up(type);
    }
  }
  if (roster_of(bench.play()).has_board()) draw_markers(bench, taken);
  draw_order(bench);
  draw_other_targets(bench);
  ImGui::PopStyleVar();
}

}  // namespace understudy::viewer
