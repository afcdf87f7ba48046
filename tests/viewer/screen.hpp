#pragma once

#include <functional>
#include <vector>

#include <sys/types.h>

#include "tests/support/files.hpp"

namespace understudy::test {

/// A display of 1280 x 720 of its own, on which `understudy view` gets real key and mouse events. The viewer
/// runs in `folder`, and keeps its state in `folder`/state.
class Screen {
 public:
  Screen();
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  /// Returns once the window is up. The arguments go through the shell.
  void start(const std::string& arguments = "");
  /// As a crash would.
  void kill();
  /// Waits for the viewer to end by itself, and returns its exit status.
  int wait_for_exit();

  /// Runs a shell line on this display.
  ShellResult run(const std::string& line) const;
  /// An xdotool command line, such as "keydown Right". It then waits for the window to have drawn.
  void send(const std::string& command) const;
  /// Such as "h" or "ctrl+s".
  void press(const std::string& keys) const;
  void click(int x, int y, int button = 1) const;
  /// With the left button down, through each point in turn.
  void drag(const std::vector<std::pair<int, int>>& points) const;
  /// Types into the file dialog, once it is up, and accepts.
  void choose_file(const std::string& name) const;

  std::string title() const;
  /// These fail the test if it has not happened after a minute.
  void await_title(const std::string& part) const;
  void await(const std::string& what, const std::function<bool()>& happened) const;

  Scratch folder;

 private:
  std::string display_;
  pid_t server_ = 0;
  pid_t viewer_ = 0;
};

}  // namespace understudy::test
