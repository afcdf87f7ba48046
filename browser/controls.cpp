// Says where each control is. A canvas hides that from whatever drives the page, such as its tests.
#include <map>
#include <string>

#include <emscripten/bind.h>
#include <imgui_internal.h>

namespace {

struct Control {
  ImRect box;
  std::string label;
  int frame = 0;
};
std::map<ImGuiID, Control> seen;

/// Those that were in view on the last frame. They are noted from the first call on.
emscripten::val controls() {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  context.TestEngineHookItems = true;
  std::erase_if(seen, [&](const auto& entry) { return entry.second.frame != context.FrameCount; });
  auto list = emscripten::val::array();
  for (const auto& [id, control] : seen) {
    const ImRect& box = control.box;
    if (control.label.empty() || box.GetWidth() <= 0 || box.GetHeight() <= 0) continue;
    auto entry = emscripten::val::object();
    entry.set("label", control.label);
    entry.set("x", box.Min.x);
    entry.set("y", box.Min.y);
    entry.set("width", box.GetWidth());
    entry.set("height", box.GetHeight());
    list.call<void>("push", entry);
  }
  return list;
}

}  // namespace

void ImGuiTestEngineHook_ItemAdd(ImGuiContext* context, ImGuiID id, const ImRect& box,
                                 const ImGuiLastItemData* item) {
  if (item == nullptr || (item->ItemFlags & ImGuiItemFlags_Disabled) != 0 ||
      !ImGui::IsWindowContentHoverable(context->CurrentWindow))
    return;
  Control& control = seen[id];
  control.box = box;
  control.box.ClipWithFull(context->CurrentWindow->ClipRect);
  control.frame = context->FrameCount;
}

void ImGuiTestEngineHook_ItemInfo(ImGuiContext* /*context*/, ImGuiID id, const char* label,
                                  ImGuiItemStatusFlags /*flags*/) {
  seen[id].label = label;
}

void ImGuiTestEngineHook_Log(ImGuiContext* /*context*/, const char* /*format*/, ...) {}

const char* ImGuiTestEngine_FindItemDebugLabel(ImGuiContext* /*context*/, ImGuiID /*id*/) {
  return "";
}

EMSCRIPTEN_BINDINGS(controls) {
  emscripten::function("controls", &controls);
}
