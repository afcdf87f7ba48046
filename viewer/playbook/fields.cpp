#include "viewer/playbook/fields.hpp"

#include <algorithm>

#include <imgui_internal.h>

#include "viewer/widgets/canvas.hpp"

namespace understudy::viewer {

void row_label(std::string_view label, std::string_view tip) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", std::string(label).c_str());
  tooltip(tip);
  ImGui::SameLine(std::max(left + em(5.9F), left + ImGui::GetItemRectSize().x + em(0.3F)));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

bool slider(const char* id, double& value, Vec2 range, Vec2 limits, const std::string& unit) {
  const std::string format = (range.y - range.x > 30 ? "%.0f " : "%.2f ") + unit;
  const bool changed =
      ImGui::SliderScalar(id, ImGuiDataType_Double, &value, &range.x, &range.y, format.c_str());
  if (!ImGui::IsItemActive()) tooltip("Drag it, or Ctrl+click to type a value");
  if (changed) value = std::clamp(value, limits.x, limits.y);
  return changed;
}

bool chip(const std::string& label, bool on, std::string_view tip, ImGuiKeyChord shortcut) {
  const std::string words = literal(label);
  const float width = ImGui::CalcTextSize(words.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
  if (width > ImGui::GetContentRegionAvail().x) ImGui::NewLine();
  const bool clicked = on ? main_button(words.c_str(), tip, shortcut) : button(words.c_str(), tip, shortcut);
  ImGui::SameLine(0, em(0.25F));
  return clicked;
}

bool thumbnail(const Scene& picture, std::string_view name, float width, bool selected) {
  const float tall = std::round(0.75F * width);
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 high{low.x + width, low.y + tall + ImGui::GetFrameHeight()};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  ImGui::BeginGroup();
  ImGui::PushID(&picture);
  const bool clicked = ImGui::InvisibleButton("card", {width, high.y - low.y});
  ImGui::PopID();
  const bool hovered = ImGui::IsItemHovered();
  list.AddRectFilled(low, high,
                     ImGui::GetColorU32(selected  ? ImGuiCol_Header
                                        : hovered ? ImGuiCol_ButtonHovered
                                                  : ImGuiCol_PopupBg),
                     rounding);
  ImGui::SetCursorScreenPos(low);
  Canvas(Canvas::Mouse::ignored).show(picture, {width, tall});
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::RenderTextEllipsis(&list, {low.x + padding.x, low.y + tall + padding.y},
                            {high.x - padding.x, high.y}, high.x - padding.x, name.data(),
                            name.data() + name.size(), nullptr);
  if (selected) list.AddRect(low, high, packed(screen_palette.teams[1]), rounding, 0, em(0.11F));
  ImGui::EndGroup();
  return clicked;
}

float share_of_row(int count) {
  const auto parts = static_cast<float>(count);
  return std::floor((ImGui::GetContentRegionAvail().x - (parts - 1) * ImGui::GetStyle().ItemSpacing.x) /
                    parts);
}

}  // namespace understudy::viewer
