#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

struct GLFWwindow;

namespace understudy::viewer {

/// The system's window, with ImGui running in it.
class Window {
 public:
  /// The size is in pixels; 0 suits the screen. Refuses if there is no display.
  Window(int width, int height);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Waits for the next frame, or for input if nothing is moving, and starts the frame.
  void begin_frame();
  /// Draws the frame, and saves it as a PNG file if one is named.
  void end_frame(const std::filesystem::path& screenshot = {});

  /// True once for each click on the close button.
  bool take_close_request();
  std::vector<std::filesystem::path> take_dropped_files() { return std::exchange(dropped_, {}); }
  void set_title(const std::string& title);

  float magnification = 1;  ///< On top of the screen's own scale.

 private:
  GLFWwindow* window_ = nullptr;
  std::vector<std::filesystem::path> dropped_;
  std::string title_;
  float least_scale_ = 1;
  float scale_ = 0;
  double frame_began_ = 0;
  double last_input_ = 0;
};

}  // namespace understudy::viewer
