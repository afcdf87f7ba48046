// Gives ImGui the events that site/input.js passes on.
#include "browser/input.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <emscripten/bind.h>
#include <imgui_internal.h>

namespace understudy::browser {
namespace {

float pinched = 0;  // In clicks of the wheel.

void point(float x, float y, int source) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMouseSourceEvent(static_cast<ImGuiMouseSource>(source));
  io.AddMousePosEvent(x, y);
  const bool exact = source == ImGuiMouseSource_Mouse;
  io.MouseDragThreshold = exact ? 6 : 10;
  io.MouseDoubleClickMaxDist = exact ? 6 : 30;
}

void key(const std::string& name, bool down) {
  for (int each = ImGuiKey_NamedKey_BEGIN; each < ImGuiKey_GamepadStart; ++each) {
    if (name == ImGui::GetKeyName(static_cast<ImGuiKey>(each)))
      ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(each), down);
  }
}

void modifiers(bool ctrl, bool shift, bool alt) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddKeyEvent(ImGuiMod_Alt, alt);
}

/// What the wheel would scroll.
ImGuiWindow* scrollable(ImGuiWindow* window) {
  while (window != nullptr &&
         (window->ScrollMax.y == 0 || (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) != 0))
    window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr;
  return window;
}

}  // namespace

void follow_fingers() {
  constexpr float long_press_seconds = 0.6F;
  static ImGuiWindow* swiped = nullptr;
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  ImGuiIO& io = ImGui::GetIO();
  // As an event, it would take turns with the pointer's moves, and both would lag.
  io.MouseWheel += std::exchange(pinched, 0);
  if (io.MouseSource == ImGuiMouseSource_Mouse || !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    swiped = nullptr;
    return;
  }
  if (swiped != nullptr) return ImGui::SetScrollY(swiped, swiped->Scroll.y - io.MouseDelta.y);
  // A field or a plot has taken the wheel, and so the finger too.
  if (context.HoveredWindow == nullptr ||
      !ImGui::TestKeyOwner(ImGuiKey_MouseWheelY, context.HoveredWindow->ID))
    return;
  ImGuiWindow* const window = scrollable(context.HoveredWindow);
  const ImVec2 drag = ImGui::GetMouseDragDelta();
  if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    const auto is_tip = [](const ImGuiWindow* each) {
      return each->WasActive && (each->Flags & ImGuiWindowFlags_Tooltip) != 0;
    };
    if (io.MouseDownDuration[ImGuiMouseButton_Left] > long_press_seconds && !io.WantTextInput &&
        std::ranges::any_of(context.Windows, is_tip))
      ImGui::ClearActiveID();
  } else if (window != nullptr && std::abs(drag.y) > std::abs(drag.x) &&
             context.ActiveId != ImGui::GetWindowScrollbarID(window, ImGuiAxis_Y)) {
    swiped = window;
    ImGui::ClearActiveID();
  }
}

EMSCRIPTEN_BINDINGS(input) {
  using emscripten::function;
  function("point", &point);
  function("press", +[](int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); });
  function("wheel", +[](float x, float y) { ImGui::GetIO().AddMouseWheelEvent(x, y); });
  function("pinch", +[](float growth) { pinched += std::log(growth) / std::log(1.2F); });
  function("key", &key);
  function("modifiers", &modifiers);
  function("type", +[](const std::string& text) { ImGui::GetIO().AddInputCharactersUTF8(text.c_str()); });
  function("focus", +[](bool has) { ImGui::GetIO().AddFocusEvent(has); });
  function("wantsText", +[] { return ImGui::GetIO().WantTextInput; });
}

}  // namespace understudy::browser
