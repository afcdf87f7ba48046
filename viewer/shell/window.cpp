#include "viewer/shell/window.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "render/paint.hpp"
#include "viewer/replay/gl.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

Window::Window() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  // A page that throws leaves its ImGui calls unmatched, and the app mends that.
  io.ConfigErrorRecoveryEnableAssert = io.ConfigErrorRecoveryEnableDebugLog = false;
  io.ConfigErrorRecoveryEnableTooltip = false;
  ImGui::GetCurrentContext()->ErrorCallback = [](ImGuiContext*, void*, const char*) {};
  ImFontConfig font;
  font.FontDataOwnedByAtlas = false;
  io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(font_file().data()),
                                 static_cast<int>(font_file().size()), 0, &font);
}

Window::~Window() {
  ImGui::DestroyContext();
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) show_title(title);
}

void Window::start_frame(float screen_scale, bool for_touch) {
  const std::pair theme(magnification * screen_scale, for_touch);
  if (std::exchange(theme_, theme) != theme) apply_theme(theme.first, for_touch);
  ImGui_ImplOpenGL3_NewFrame();
  const bool has_input = !ImGui::GetCurrentContext()->InputEventsQueue.empty();
  ImGui::NewFrame();
  if (has_input) last_input_ = ImGui::GetTime();
}

void Window::draw_frame(glm::ivec2 pixels) {
  ImGui::Render();
  glViewport(0, 0, pixels.x, pixels.y);
  const ImVec4 background = unpacked(screen_palette.background);
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Window::idle() const {
  // Tooltips and dialogs are still appearing for this long after the last input.
  constexpr double settling_seconds = 1;
  return !animating() && ImGui::GetTime() >= last_input_ + settling_seconds;
}

}  // namespace understudy::viewer
