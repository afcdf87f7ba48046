#include "viewer/shell/desktop_window.hpp"

#include <algorithm>
#include <thread>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "render/paint.hpp"
#include "viewer/policy/hands.hpp"
#include "viewer/replay/gl.hpp"

namespace understudy::viewer {
namespace {

constexpr double shortest_frame = 1.0 / 62;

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

}  // namespace

DesktopWindow::DesktopWindow(int width, int height) {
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
    auto& dropped = static_cast<DesktopWindow*>(glfwGetWindowUserPointer(window))->dropped_;
    dropped.insert(dropped.end(), paths, paths + count);
  });
  ImGui_ImplGlfw_InitForOpenGL(window_, true);
  ImGui_ImplOpenGL3_Init(gl::shader_version);
}

DesktopWindow::~DesktopWindow() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  glfwTerminate();
}

void DesktopWindow::begin_frame() {
  std::this_thread::sleep_for(std::chrono::duration<double>(frame_began_ + shortest_frame - glfwGetTime()));
  idle() ? glfwWaitEventsTimeout(idle_frame) : glfwPollEvents();
  frame_began_ = glfwGetTime();
  ImGui_ImplGlfw_NewFrame();
  // Where the system scales the pixels itself, as Wayland does, ImGui already allows for it.
  start_frame(std::max(least_scale_, ImGui_ImplGlfw_GetContentScaleForWindow(window_) /
                                         ImGui::GetIO().DisplayFramebufferScale.x));
}

void DesktopWindow::end_frame(const std::filesystem::path& screenshot) {
  glm::ivec2 size{};
  glfwGetFramebufferSize(window_, &size.x, &size.y);
  draw_frame(size);
  if (!screenshot.empty()) save_pixels(size.x, size.y, screenshot);
  glfwSwapBuffers(window_);
}

bool DesktopWindow::take_close_request() {
  const bool requested = glfwWindowShouldClose(window_) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return requested;
}

void DesktopWindow::show_title(const std::string& title) {
  glfwSetWindowTitle(window_, title.c_str());
}

GLFWgamepadstate gamepad_for(const Canvas& /*field*/, const std::vector<std::string>& /*buttons*/) {
  GLFWgamepadstate pad{};
  for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
    if (glfwGetGamepadState(joystick, &pad) == GLFW_TRUE) break;
  }
  return pad;
}

}  // namespace understudy::viewer
