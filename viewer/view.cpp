#include "viewer/view.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "common/refusal.hpp"
#include "viewer/pages.hpp"
#include "viewer/shell/app.hpp"
#include "viewer/shell/desktop_window.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

/// ImGui takes a few frames to lay a page out, and a page as many to start its next job.
constexpr int settling_frames = 8;

void run(const ViewOptions& options) {
  DesktopWindow window(options.size.first, options.size.second);
  window.magnification = options.scale;
  App app(window);
  const bool for_screenshot = !options.screenshot.empty();
  for (const std::filesystem::path& file : options.files) {
    const bool live = is_journal(file) && (for_screenshot || !options.policy.empty());
    if (!options.in_3d && !live) {
      app.open(file);
      continue;
    }
    app.open("Opening " + file.filename().string(), [=](const Progress& progress) {
      return options.in_3d ? replay_page(load_footage(file, options.footage, progress), options.replay)
                           : live_page(file, options.policy, for_screenshot, progress);
    });
  }
  for (const auto& [name, policy] : options.policies) {
    app.open("Opening " + name, [name, policy](const Progress&) { return new_policy_page(policy, name); });
  }

  std::string tab = lower_case(options.tab);
  int quiet_frames = 0;
  for (bool open = true; open;) {
    window.begin_frame();
    if (!tab.empty() && !app.opening() && !app.front_page().show_tab(std::exchange(tab, ""))) {
      app.report(app.front_page().title() + " has no tab " + in_quotes(options.tab));
    }
    open = app.frame();
    if (for_screenshot) keep_animating();
    quiet_frames = app.opening() || background_work() > 0 ? 0 : quiet_frames + 1;
    const bool shoot = for_screenshot && quiet_frames > settling_frames;
    if (shoot && !app.messages().first_problem().empty()) throw Refusal(app.messages().first_problem());
    window.end_frame(shoot ? options.screenshot : "");
    open = open && !shoot;
  }
}

}  // namespace

void view(const ViewOptions& options) {
  if (!options.policy.empty() && std::ranges::none_of(options.files, is_journal))
    throw Refusal("--policy judges the play in a journal; name one");
  run(options);
  // Abandoned jobs stop at their next report of progress, and must not outlive the program's statics.
  while (background_work() > 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

bool has_display() {
  const auto is_set = [](const char* name) {
    return std::getenv(name) != nullptr && *std::getenv(name) != 0;
  };
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

}  // namespace understudy::viewer
