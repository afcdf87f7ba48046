#pragma once

#include "playbook/teaching/practice.hpp"

namespace understudy::viewer {

/// Beside the field: how the teaching is going, and how the practice is set up.
class LessonPanel {
 public:
  LessonPanel(const Notebook& notebook, Practice& practice) : notebook_(notebook), practice_(practice) {}

  /// Call after each tick.
  void follow();
  void draw();
  /// Smoothed over the last moments.
  double quality() const { return quality_; }

  bool overlays = false;

 private:
  void draw_curve() const;
  void draw_drill();
  void draw_setup();

  const Notebook& notebook_;
  Practice& practice_;
  double quality_ = 0;
  double trend_ = 0;         ///< Smoothed for longer, and only while the person drives.
  std::vector<Vec2> curve_;  ///< Minutes taught, and per cent.
};

}  // namespace understudy::viewer
