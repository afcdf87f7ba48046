#pragma once

#include "viewer/shell/window.hpp"

namespace understudy::browser {

/// The page's canvas. Sizes are in CSS pixels.
class BrowserWindow final : public viewer::Window, viewer::Courier {
 public:
  BrowserWindow();

  /// Whether a frame is worth building, this long after the last one.
  bool wants_frame(double seconds) const;
  void begin_frame(glm::vec2 size, float pixel_ratio, double seconds, bool for_touch);
  static void end_frame();
  void drop(const std::filesystem::path& file) { dropped_.push_back(file); }

  viewer::Courier* courier() override { return this; }

 private:
  void show_title(const std::string& title) override;
  void pick() override;
  void download(const std::filesystem::path& file) override;
  void back_up() override;
};

}  // namespace understudy::browser
