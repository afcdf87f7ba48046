#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>

namespace understudy::viewer {

/// Carries files between the device and the viewer, where that keeps files of its own, as in a browser.
class Courier {
 public:
  virtual ~Courier() = default;

  /// Shows the device's picker. What the user picks arrives as if he had dropped it.
  virtual void pick() = 0;
  virtual void download(const std::filesystem::path& file) = 0;
  /// Downloads all of the viewer's files as one, which restores them when it is dropped.
  virtual void back_up() = 0;
};

/// What ImGui runs in: a window of the desktop, or a tab of a browser.
class Window {
 public:
  virtual ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// True once for each click on the close button.
  virtual bool take_close_request() { return false; }
  std::vector<std::filesystem::path> take_dropped_files() { return std::exchange(dropped_, {}); }
  void set_title(const std::string& title);
  /// Null where the viewer's files are the device's own.
  virtual Courier* courier() { return nullptr; }

  float magnification = 1;  ///< On top of the screen's own scale.

 protected:
  Window();

  /// Once the platform has given ImGui its input.
  void start_frame(float screen_scale, bool for_touch = false);
  /// Into the current OpenGL context.
  static void draw_frame(glm::ivec2 pixels);
  /// Whether the next frame can wait for input, or for `idle_frame` seconds.
  bool idle() const;
  static constexpr double idle_frame = 0.2;

  std::vector<std::filesystem::path> dropped_;

 private:
  virtual void show_title(const std::string& title) = 0;

  std::string title_;
  std::pair<float, bool> theme_;
  double last_input_ = 0;
};

}  // namespace understudy::viewer
