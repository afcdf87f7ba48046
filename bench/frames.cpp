// Measures the processor time that the viewer takes to build each view's frames, and prints it as JSON.
// Usage: bench_frames POLICY RECORDING, on a display.
#include <algorithm>
#include <ctime>
#include <iostream>

#include <imgui.h>
#include <implot.h>
#include <nlohmann/json.hpp>

#include "viewer/shell/app.hpp"
#include "viewer/shell/desktop_window.hpp"
#include "viewer/widgets/widgets.hpp"

namespace {

using namespace understudy::viewer;

constexpr std::size_t frames_measured = 300;

double milliseconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

void tap(ImGuiKey key) {
  ImGui::GetIO().AddKeyEvent(key, true);
  ImGui::GetIO().AddKeyEvent(key, false);
}

class Stopwatch {
 public:
  explicit Stopwatch(DesktopWindow& window) : window_(window) {}

  /// It goes on until the work that the view started in the background is over, and counts those frames too.
  void measure(const std::string& view, const std::function<void()>& build,
               std::size_t frames = frames_measured) {
    std::vector<double> costs;
    double longest = 0;
    while (costs.size() < frames || background_work() > 0) {
      window_.begin_frame();
      const double began = milliseconds(CLOCK_MONOTONIC);
      const double spent = milliseconds(CLOCK_THREAD_CPUTIME_ID);
      build();
      costs.push_back(milliseconds(CLOCK_THREAD_CPUTIME_ID) - spent);
      longest = std::max(longest, milliseconds(CLOCK_MONOTONIC) - began);
      keep_animating();
      ImGui::EndFrame();
    }
    std::ranges::sort(costs);
    views.push_back({{"view", view},
                     {"median", costs[costs.size() / 2]},
                     {"p99", costs[costs.size() * 99 / 100]},
                     {"most", costs.back()},
                     {"longest_wait", longest}});
  }

  nlohmann::json views;

 private:
  DesktopWindow& window_;
};

void run(const std::string& policy, const std::string& recording) {
  DesktopWindow window(1280, 720);
  ImPlot::CreateContext();
  App app(window);
  Stopwatch stopwatch(window);
  const auto frame = [&] { app.frame(); };
  stopwatch.measure("peer", [] {
    ImGui::ShowDemoWindow();
    ImGui::ShowStyleEditor();
    ImPlot::ShowDemoWindow();
  });
  app.open(policy);
  stopwatch.measure("Loading, then watching the understudy", frame);
  tap(ImGuiKey_Space);
  stopwatch.measure("Why", frame);
  tap(ImGuiKey_Space);
  tap(ImGuiKey_F2);
  stopwatch.measure("Graph, in play", frame);
  for (int level = 0; level < 20; ++level) tap(ImGuiKey_RightBracket);
  tap(ImGuiKey_G);
  stopwatch.measure("Graph, the whole finest level", frame);
  tap(ImGuiKey_F3);
  stopwatch.measure("Quality", frame);
  tap(ImGuiKey_F1);
  stopwatch.measure("Teaching", [&] {
    ImGui::GetIO().AddKeyEvent(ImGuiKey_UpArrow, ImGui::GetFrameCount() % 40 < 30);
    app.frame();
  });
  ImGui::GetIO().AddKeyEvent(ImGuiKey_UpArrow, false);
  tap(ImGuiKey_H);
  stopwatch.measure("Learning again, in play", frame);
  if (!app.front_page().unsaved()) throw std::runtime_error("the keys taught it nothing");
  app.front_page().discard();
  app.open(recording);
  stopwatch.measure("Loading, then a recording", frame);
  if (!app.messages().first_problem().empty()) throw std::runtime_error(app.messages().first_problem());
  std::cout << stopwatch.views << '\n';
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw std::runtime_error("usage: bench_frames POLICY RECORDING");
  run(arguments[1], arguments[2]);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
