#pragma once

#include "viewer/shell/window.hpp"

struct GLFWwindow;

namespace understudy::viewer {

/// The system's window, through GLFW.
class DesktopWindow final : public Window {
 public:
  /// The size is in pixels; 0 suits the screen. Refuses if there is no display.
  DesktopWindow(int width, int height);
  ~DesktopWindow() override;

  /// Waits for the next frame, or for input if nothing is moving, and starts the frame.
  void begin_frame();
  /// Draws the frame, and saves it as a PNG file if one is named.
  void end_frame(const std::filesystem::path& screenshot = {});

  bool take_close_request() override;

 private:
  void show_title(const std::string& title) override;

  GLFWwindow* window_ = nullptr;
  float least_scale_ = 1;
  double frame_began_ = 0;
};

}  // namespace understudy::viewer
