#include "viewer/widgets/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <imgui_internal.h>

#include "common/text.hpp"

namespace understudy::viewer {
namespace {

int last_animated_frame = 0;

float width_of(std::string_view words, float wrap = -1) {
  return ImGui::CalcTextSize(words.data(), words.data() + words.size(), false, wrap).x;
}

void write_at(ImVec2 at, std::string_view words, Colour colour = screen_palette.ink) {
  ImGui::GetWindowDrawList()->AddText(at, packed(colour), words.data(), words.data() + words.size());
}

void centred(std::string_view words, Colour colour) {
  const float room = ImGui::GetContentRegionAvail().x;
  const float wrap = std::min(room, em(26));
  const float left = ImGui::GetCursorPosX() + (room - width_of(words, wrap)) / 2;
  ImGui::SetCursorPosX(left);
  ImGui::PushTextWrapPos(left + wrap + 1);
  ImGui::TextColored(unpacked(colour), "%s", std::string(words).c_str());
  ImGui::PopTextWrapPos();
}

bool as_row(const std::function<bool()>& draw) {
  if (!for_touch()) return draw();
  // ImGui stretches a row over the spacing around it, but the next row is to follow at the usual distance.
  ImGui::AlignTextToFramePadding();
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 2 * ImGui::GetStyle().FramePadding.y);
  const bool clicked = draw();
  ImGui::PopStyleVar();
  ImGui::SameLine(0, 0);
  ImGui::NewLine();
  return clicked;
}

}  // namespace

void text(std::string_view words, Colour colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
  ImGui::TextWrapped("%s", std::string(words).c_str());
  ImGui::PopStyleColor();
}

void muted(std::string_view words) {
  text(words, muted_colour);
}

void heading(std::string_view words, float size) {
  ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * size);
  text(words);
  ImGui::PopFont();
}

void caption(std::string_view words, float column) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", std::string(words).c_str());
  ImGui::SameLine();
  if (column > 0) ImGui::SetCursorPosX(em(column));
}

void row_label(std::string_view label, std::string_view tip) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", std::string(label).c_str());
  tooltip(tip);
  ImGui::SameLine(std::max(left + em(5.9F), left + ImGui::GetItemRectSize().x + em(0.3F)));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void fact(std::string_view name, std::string_view value) {
  ImGui::BeginGroup();
  ImGui::TextDisabled("%s", std::string(name).c_str());
  ImGui::SameLine();
  const float spare = ImGui::GetContentRegionAvail().x - width_of(value) - 1;
  if (spare < 0) ImGui::NewLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
  text(value);
  ImGui::EndGroup();
}

std::string literal(std::string_view words) {
  std::string label;
  for (const char letter : words) {
    if (letter == '#' && label.ends_with('#')) label += "\u200b";
    label += letter;
  }
  return label.ends_with('#') ? label + "\u200b" : label;
}

std::string percent(double share) {
  return formatted("{:.0f}%", 100 * share);
}

std::string clock_text(double seconds) {
  const long tenths = std::lround(std::abs(seconds) * 10);
  return formatted("{}{}:{:02}.{}", seconds < 0 ? "-" : "", tenths / 600, tenths / 10 % 60, tenths % 10);
}

void tooltip(std::string_view words) {
  if (words.empty() || !ImGui::BeginItemTooltip()) return;
  ImGui::PushTextWrapPos(em(22));
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool pressed(ImGuiKeyChord shortcut) {
  const bool blocked = ImGui::GetTopMostPopupModal() != nullptr || ImGui::GetIO().WantTextInput;
  return !blocked && ImGui::IsKeyChordPressed(shortcut);
}

bool button(const char* label, std::string_view tip, ImGuiKeyChord shortcut, float width) {
  const bool clicked = ImGui::Button(label, {width, 0});
  if (shortcut == 0) {
    tooltip(tip);
    return clicked;
  }
  tooltip(formatted("{} ({})", tip, ImGui::GetKeyChordName(shortcut)));
  return clicked || ((ImGui::GetItemFlags() & ImGuiItemFlags_Disabled) == 0 && pressed(shortcut));
}

bool main_button(const char* label, std::string_view tip, ImGuiKeyChord shortcut, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, packed(accent_colour));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(Colour::of(0x3780cd)));
  const bool clicked = button(label, tip, shortcut, width);
  ImGui::PopStyleColor(2);
  return clicked;
}

bool button_if(bool enabled, const char* label, std::string_view tip, ImGuiKeyChord shortcut, float width) {
  ImGui::BeginDisabled(!enabled);
  const bool clicked = button(label, tip, shortcut, width);
  ImGui::EndDisabled();
  return clicked;
}

bool main_button_if(bool enabled, const char* label, std::string_view tip, ImGuiKeyChord shortcut,
                    float width) {
  ImGui::BeginDisabled(!enabled);
  const bool clicked = main_button(label, tip, shortcut, width);
  ImGui::EndDisabled();
  return clicked;
}

bool toggle_button(const char* label, bool on, std::string_view tip, ImGuiKeyChord shortcut, float width) {
  return on ? main_button(label, tip, shortcut, width) : button(label, tip, shortcut, width);
}

bool chip(const std::string& label, bool on, std::string_view tip, ImGuiKeyChord shortcut) {
  const std::string words = literal(label);
  const float width = ImGui::CalcTextSize(words.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
  if (width > ImGui::GetContentRegionAvail().x) ImGui::NewLine();
  const bool clicked = toggle_button(words.c_str(), on, tip, shortcut);
  ImGui::SameLine(0, em(0.25F));
  return clicked;
}

bool segment(const char* label, bool on, std::string_view tip, ImGuiKeyChord shortcut) {
  ImGui::PushStyleColor(ImGuiCol_Button, on ? ImGui::GetColorU32(ImGuiCol_Header) : packed(panel_colour));
  ImGui::PushStyleColor(ImGuiCol_Text, packed(on ? screen_palette.ink : muted_colour));
  const bool clicked = button(label, tip, shortcut);
  ImGui::PopStyleColor(2);
  ImGui::SameLine(0, em(0.12F));
  return clicked;
}

bool selectable(const char* label, bool selected, ImGuiSelectableFlags flags, ImVec2 size) {
  return as_row([&] { return ImGui::Selectable(label, selected, flags, size); });
}

bool menu_item(const char* label, const char* keys, bool enabled) {
  return as_row([&] { return ImGui::MenuItem(label, for_touch() ? nullptr : keys, false, enabled); });
}

bool pick(const char* id, std::size_t& chosen, const std::vector<std::string>& names, float width) {
  const std::size_t before = chosen;
  ImGui::SetNextItemWidth(width);
  if (ImGui::BeginCombo(id, chosen < names.size() ? literal(names[chosen]).c_str() : "",
                        ImGuiComboFlags_HeightLarge)) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      ImGui::PushID(static_cast<int>(index));
      if (selectable(literal(names[index]).c_str(), index == before)) chosen = index;
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  return chosen != before;
}

bool list_item(const void* id, std::string_view words, bool selected) {
  ImGui::PushID(id);
  const bool clicked = selectable(literal(words).c_str(), selected);
  ImGui::PopID();
  return clicked;
}

bool slider(const char* id, double& value, Vec2 range, const char* format, float width) {
  ImGui::SetNextItemWidth(width);
  return ImGui::SliderScalar(id, ImGuiDataType_Double, &value, &range.x, &range.y, format,
                             ImGuiSliderFlags_AlwaysClamp);
}

bool unit_slider(const char* id, double& value, Vec2 range, Vec2 limits, const std::string& unit) {
  const std::string format = (range.y - range.x > 30 ? "%.0f " : "%.2f ") + unit;
  const bool changed =
      ImGui::SliderScalar(id, ImGuiDataType_Double, &value, &range.x, &range.y, format.c_str());
  if (!ImGui::IsItemActive()) tooltip("Drag it, or Ctrl+click to type a value");
  if (changed) value = std::clamp(value, limits.x, limits.y);
  return changed;
}

void meter(std::string_view name, double share, Colour colour, std::string_view prefix) {
  const std::string value = std::string(prefix) + percent(share);
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, em(1.2F)};
  ImGui::Dummy(size);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float filled = size.x * static_cast<float>(std::clamp(share, 0.0, 1.0));
  list.AddRectFilled(low, {low.x + size.x, low.y + size.y}, packed(screen_palette.background), em(0.2F));
  list.AddRectFilled(low, {low.x + filled, low.y + size.y}, packed(colour.faded(0.55)), em(0.2F));
  const float value_at = low.x + size.x - width_of(value) - em(0.4F);
  write_at({value_at, low.y + em(0.1F)}, value);
  list.PushClipRect(low, {value_at - em(0.3F), low.y + size.y}, true);
  write_at({low.x + em(0.4F), low.y + em(0.1F)}, name);
  list.PopClipRect();
}

void quality_gauge(double quality, float radius) {
  constexpr float pi = std::numbers::pi_v<float>;
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const float room = ImGui::GetContentRegionAvail().x;
  const ImVec2 centre{low.x + room / 2, low.y + radius * 1.1F};
  ImGui::Dummy({room, radius * 1.25F});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto arc = [&](double share, Colour colour) {
    list.PathArcTo(centre, radius, pi, pi * (1 + static_cast<float>(share)), 48);
    list.PathStroke(packed(colour), 0, radius * 0.18F);
  };
  arc(1, Colour::of(0x303743));
  if (quality > 0.005) arc(quality, quality_colour(quality));
  ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * 1.9F);
  write_at({centre.x - width_of(percent(quality)) / 2, centre.y - em(0.95F)}, percent(quality));
  ImGui::PopFont();
}

void progress_bar(std::string_view doing, double share, float width) {
  keep_animating();
  const double shown = share > 0 ? share : -ImGui::GetTime();
  ImGui::ProgressBar(static_cast<float>(shown), {width, 0}, "");
  write_at(
      {ImGui::GetItemRectMin().x + em(0.5F), ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
      doing);
}

void panel(const char* id, ImVec2 size, const std::function<void()>& contents) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(panel_colour));
  const bool visible = ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleColor();
  if (visible) contents();
  ImGui::EndChild();
}

void row_panel(const char* id, const std::function<void()>& contents) {
  panel(id, {0, ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y}, contents);
}

void main_area(const char* id, float side_width, const std::function<void()>& contents) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool upright = room.y > room.x;
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::BeginChild(id, upright ? ImVec2(0, 0.6F * room.y) : ImVec2(-em(side_width), 0));
  contents();
  ImGui::EndChild();
  upright
      ? ImGui::SetCursorPos({start.x, ImGui::GetItemRectSize().y + start.y + ImGui::GetStyle().ItemSpacing.y})
      : ImGui::SameLine();
}

bool narrow() {
  return ImGui::GetMainViewport()->Size.x < em(60);
}

void end_of_toolbar(float width) {
  ImGui::SameLine();
  if (narrow()) ImGui::NewLine();
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::SetCursorPosX(ImGui::GetWindowWidth() - style.WindowPadding.x - em(width) + style.ItemSpacing.x);
}

void tab_item(const char* name, const std::function<void()>& contents, bool to_front) {
  if (!ImGui::BeginTabItem(name, nullptr, to_front ? ImGuiTabItemFlags_SetSelected : 0)) return;
  ImGui::BeginChild(name);
  contents();
  ImGui::EndChild();
  ImGui::EndTabItem();
}

void visible_rows(std::size_t count, const std::function<void(std::size_t)>& draw_row,
                  std::optional<std::size_t> wanted) {
  ImGuiListClipper rows;
  rows.Begin(static_cast<int>(count));
  if (wanted) rows.IncludeItemByIndex(static_cast<int>(*wanted));
  while (rows.Step()) {
    for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) draw_row(row);
  }
}

float share_of_row(int count) {
  const auto parts = static_cast<float>(count);
  return std::floor((ImGui::GetContentRegionAvail().x - (parts - 1) * ImGui::GetStyle().ItemSpacing.x) /
                    parts);
}

void empty_state(std::string_view title, std::string_view advice) {
  ImGui::Dummy({0, std::max(0.0F, ImGui::GetContentRegionAvail().y / 2 - em(4))});
  ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * 1.2F);
  centred(title, screen_palette.ink);
  ImGui::PopFont();
  centred(advice, muted_colour);
}

bool centred_button(const char* label) {
  ImGui::Spacing();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + (ImGui::GetContentRegionAvail().x - width_of(label)) / 2 -
                       em());
  return main_button(label, "", 0, width_of(label) + em(2));
}

void keep_animating() {
  last_animated_frame = ImGui::GetFrameCount();
}

bool animating() {
  return ImGui::GetFrameCount() <= last_animated_frame + 1;
}

bool Arrival::just_now() {
  return std::exchange(drawn_frame_, ImGui::GetFrameCount()) + 1 < ImGui::GetFrameCount();
}

}  // namespace understudy::viewer
