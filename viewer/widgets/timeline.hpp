#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "engine/world.hpp"

namespace understudy::viewer {

/// Play, pause, speed and a bar to scrub. Space plays and pauses; the left and right arrows step.
class Timeline {
 public:
  /// One row across the space. It moves `time` on while playing, and marks the events on the bar.
  void draw(double begin, double end, std::span<const Event> events = {});
  void play_from(double start) {
    time = start;
    playing = true;
  }
  /// What to leave free for it.
  static float height();

  double time = 0;
  bool playing = false;
  bool loops = false;
  std::optional<std::pair<double, double>> span;  ///< Shown as selected.

 private:
  void draw_bar(double begin, double end, std::span<const Event> events, float width);

  std::size_t speed_ = 3;
};

}  // namespace understudy::viewer
