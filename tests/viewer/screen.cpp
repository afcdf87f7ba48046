#include "tests/viewer/screen.hpp"

#include <chrono>
#include <csignal>
#include <format>
#include <thread>

#include <catch2/catch_test_macros.hpp>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace understudy::test {
namespace {

using namespace std::chrono_literals;

/// The process ends with the test, however that ends.
pid_t spawn(const std::string& line) {
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child > 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
  _exit(127);
}

void end(pid_t& process, int signal) {
  if (process == 0) return;
  ::kill(process, signal);
  waitpid(std::exchange(process, 0), nullptr, 0);
}

}  // namespace

Screen::Screen() {
  if (shell(folder, "command -v Xvfb && command -v xdotool").status != 0) {
    if (std::getenv("CI") != nullptr) FAIL("CI needs Xvfb and xdotool");
    SKIP("needs Xvfb and xdotool");
  }
  server_ = spawn(std::format(
      "cd '{}' && exec Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>display 2>/dev/null",
      folder.path().string()));
  await("the display", [&] { return contents(folder / "display").ends_with('\n'); });
  display_ = std::format("unset WAYLAND_DISPLAY; export DISPLAY=:{} XDG_STATE_HOME='{}' LP_NUM_THREADS=1; ",
                         std::stoi(contents(folder / "display")), (folder / "state").string());
}

Screen::~Screen() {
  end(viewer_, SIGKILL);
  end(server_, SIGTERM);
}

void Screen::start(const std::string& arguments) {
  viewer_ = spawn(std::format("{}cd '{}' && exec '{}' view {}", display_, folder.path().string(),
                              UNDERSTUDY_COMMAND, arguments));
  await_title(" - Understudy");
  send("search --name Understudy windowfocus --sync");
}

void Screen::kill() {
  end(viewer_, SIGKILL);
}

int Screen::wait_for_exit() {
  int status = 0;
  await("the viewer to end", [&] { return waitpid(viewer_, &status, WNOHANG) == viewer_; });
  viewer_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

ShellResult Screen::run(const std::string& line) const {
  return shell(folder, display_ + line);
}

void Screen::send(const std::string& command) const {
  const ShellResult outcome = run("xdotool " + command);
  INFO(command << ": " << outcome.err);
  REQUIRE(outcome.status == 0);
  std::this_thread::sleep_for(200ms);
}

void Screen::press(const std::string& keys) const {
  const std::size_t last_plus = keys.rfind('+');
  if (last_plus == std::string::npos) return send("key " + keys);
  // Sent as one, the modifiers could come up within the frame in which the key goes down.
  send("keydown " + keys.substr(0, last_plus));
  send("key " + keys.substr(last_plus + 1));
  send("keyup " + keys.substr(0, last_plus));
}

void Screen::click(int x, int y, int button) const {
  send(std::format("mousemove {} {}", x, y));
  send(std::format("click {}", button));
}

void Screen::drag(const std::vector<std::pair<int, int>>& points) const {
  for (const auto& point : points) {
    send(std::format("mousemove {} {}", point.first, point.second));
    if (&point == points.data()) send("mousedown 1");
  }
  send("mouseup 1");
}

void Screen::choose_file(const std::string& name) const {
  await_title("(choosing a file)");
  std::this_thread::sleep_for(500ms);
  send("type '" + name + "'");
  press("Return");
}

std::string Screen::title() const {
  return run("xdotool search --name Understudy getwindowname").out;
}

void Screen::await_title(const std::string& part) const {
  await("the title to say '" + part + "'", [&] { return title().find(part) != std::string::npos; });
}

void Screen::await(const std::string& what, const std::function<bool()>& happened) const {
  for (const auto deadline = std::chrono::steady_clock::now() + 60s; !happened();
       std::this_thread::sleep_for(100ms)) {
    if (std::chrono::steady_clock::now() > deadline)
      FAIL("waited in vain for " << what << "; the window is " << title());
  }
}

}  // namespace understudy::test
