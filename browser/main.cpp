// The viewer in a browser tab. The page calls it for each frame, since a tab cannot wait in a loop.
#include <emscripten/bind.h>

#include "browser/browser_window.hpp"
#include "viewer/shell/app.hpp"

namespace understudy::browser {
namespace {

class Tab {
 public:
  bool wants_frame(double seconds) const { return window_.wants_frame(seconds); }
  void build(float width, float height, float pixel_ratio, double seconds, bool for_touch) {
    window_.begin_frame({width, height}, pixel_ratio, seconds, for_touch);
    app_.frame();
  }
  void draw() { window_.end_frame(); }
  void drop(const std::string& file) { window_.drop(file); }
  void restored(const std::string& message) {
    app_.start_again();
    app_.notify(message);
  }
  void report(const std::string& message) { app_.report(message); }
  std::string problem() const { return app_.messages().first_problem(); }

 private:
  BrowserWindow window_;
  viewer::App app_{window_};
};

}  // namespace

EMSCRIPTEN_BINDINGS(tab) {
  emscripten::class_<Tab>("Tab")
      .constructor()
      .function("wantsFrame", &Tab::wants_frame)
      .function("build", &Tab::build)
      .function("draw", &Tab::draw)
      .function("drop", &Tab::drop)
      .function("restored", &Tab::restored)
      .function("report", &Tab::report)
      .function("problem", &Tab::problem);
}

}  // namespace understudy::browser
