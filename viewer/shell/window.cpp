#include "viewer/shell/window.hpp"

#include <algorithm>
#include <thread>

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "render/paint.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr double shortest_frame = 1.0 / 62;
constexpr double idle_frame = 0.2;
/// Tooltips and dialogs are still appearing for this long after the last input.
constexpr double settling_seconds = 1;

[[noreturn]] void refuse(const std::string& cause) {
  glfwTerminate();
  throw Refusal(cause +
                ", so the viewer cannot open. 'understudy render FILE -o X.png' draws pictures without one");
}

std::pair<int, int> size_for_screen() {
  constexpr glm::ivec2 least(1280, 720);
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) return {least.x, least.y};
  glm::ivec2 room(mode->width, mode->height);
  // Wayland gives the screen in pixels, takes a size in units that it scales, and does not make it fit.
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) {
    constexpr glm::ivec2 frame_and_bars(16, 64);
    glm::vec2 scale(1);
    glfwGetMonitorContentScale(monitor, &scale.x, &scale.y);
    room = glm::ivec2(glm::vec2(room) / scale) - frame_and_bars;
  }
  const glm::ivec2 size = glm::min(room, glm::max(least, room * 3 / 4));
  return {size.x, size.y};
}

void save_pixels(int width, int height, const std::filesystem::path& file) {
  Pixels pixels(static_cast<std::size_t>(width) * height);
  for (int row = 0; row < height; ++row)
    glReadPixels(0, height - 1 - row, width, 1, GL_BGRA, GL_UNSIGNED_BYTE,
                 &pixels[static_cast<std::size_t>(row) * width]);
  must(replace_file(file, loaded<CairoModule>().png_of(std::move(pixels), {width, height})));
}

void start_imgui(GLFWwindow* window) {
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
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  ImGui_ImplOpenGL3_Init("#version 130");
}

}  // namespace

Window::Window(int width, int height) {
  // Looking for a Wayland display that nothing names prints an error.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_FALSE) refuse("there is no display");
  if (width == 0) std::tie(width, height) = size_for_screen();
  // X11 often calls a fine screen an ordinary one.
  least_scale_ = std::max(1.0F, static_cast<float>(height) / 1080);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  window_ = glfwCreateWindow(width, height, "Understudy", nullptr, nullptr);
  if (window_ == nullptr) refuse("there is no display with OpenGL 3");
  glfwSetWindowSizeLimits(window_, std::min(800, width), std::min(480, height), GLFW_DONT_CARE,
                          GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  glfwSetWindowUserPointer(window_, this);
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    auto& dropped = static_cast<Window*>(glfwGetWindowUserPointer(window))->dropped_;
    dropped.insert(dropped.end(), paths, paths + count);
  });
  start_imgui(window_);
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Window::begin_frame() {
  std::this_thread::sleep_for(std::chrono::duration<double>(frame_began_ + shortest_frame - glfwGetTime()));
  animating() || glfwGetTime() < last_input_ + settling_seconds ? glfwPollEvents()
                                                                : glfwWaitEventsTimeout(idle_frame);
  frame_began_ = glfwGetTime();

  // Where the system scales the pixels itself, as Wayland does, ImGui already allows for it.
  const float scale =
      magnification * std::max(least_scale_, ImGui_ImplGlfw_GetContentScaleForWindow(window_) /
                                                 ImGui::GetIO().DisplayFramebufferScale.x);
  if (std::exchange(scale_, scale) != scale) apply_theme(scale);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  if (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) last_input_ = frame_began_;
  ImGui::NewFrame();
}

void Window::end_frame(const std::filesystem::path& screenshot) {
  ImGui::Render();
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_, &width, &height);
  glViewport(0, 0, width, height);
  const ImVec4 background = unpacked(screen_palette.background);
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (!screenshot.empty()) save_pixels(width, height, screenshot);
  glfwSwapBuffers(window_);
}

bool Window::take_close_request() {
  const bool requested = glfwWindowShouldClose(window_) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return requested;
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

}  // namespace understudy::viewer
