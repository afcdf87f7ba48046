#include "browser/browser_window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <emscripten/html5.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "browser/input.hpp"
#include "browser/page.hpp"
#include "viewer/policy/hands.hpp"
#include "viewer/replay/gl.hpp"

namespace understudy::browser {

BrowserWindow::BrowserWindow() {
  EmscriptenWebGLContextAttributes context;
  emscripten_webgl_init_context_attributes(&context);
  context.majorVersion = 2;
  context.alpha = context.depth = context.antialias = false;
  emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &context));
  ImGui_ImplOpenGL3_Init(viewer::gl::shader_version);
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
    page().call<void>("copy", std::string(text));
  };
  // The page types what is pasted.
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) { return ""; };
}

bool BrowserWindow::wants_frame(double seconds) const {
  return !idle() || seconds >= idle_frame || !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

void BrowserWindow::begin_frame(glm::vec2 size, float pixel_ratio, double seconds, bool for_touch) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {size.x, size.y};
  io.DisplayFramebufferScale = {pixel_ratio, pixel_ratio};
  io.DeltaTime = std::max(static_cast<float>(seconds), 1e-4F);
  // No page fits in less than this, so a phone shows it smaller.
  constexpr float long_side = 1120;
  start_frame(std::clamp(std::max(size.x, size.y) / long_side, 0.6F, 1.0F), for_touch);
  follow_fingers();
}

void BrowserWindow::end_frame() {
  const ImGuiIO& io = ImGui::GetIO();
  draw_frame(glm::vec2(io.DisplaySize.x, io.DisplaySize.y) * io.DisplayFramebufferScale.x);
}

void BrowserWindow::show_title(const std::string& title) {
  emscripten::val::global("document").set("title", title);
}

void BrowserWindow::pick() {
  page().call<void>("pick");
}

void BrowserWindow::download(const std::filesystem::path& file) {
  page().call<void>("download", file.string());
}

void BrowserWindow::back_up() {
  page().call<void>("backUp");
}

}  // namespace understudy::browser

GLFWgamepadstate understudy::viewer::gamepad_for(const Canvas& field,
                                                 const std::vector<std::string>& buttons) {
  using emscripten::val;
  const auto [low, high] = field.corners();
  const val read = browser::page().call<val>("gamepad", low.x, low.y, high.x, high.y, val::array(buttons));
  GLFWgamepadstate pad{};
  std::ranges::copy(emscripten::vecFromJSArray<float>(read["axes"]), pad.axes);
  std::ranges::copy(emscripten::vecFromJSArray<int>(read["buttons"]), pad.buttons);
  return pad;
}
