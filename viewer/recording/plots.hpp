#pragma once

#include <memory>

#include "core/episode.hpp"
#include "render/narrator.hpp"
#include "viewer/widgets/timeline.hpp"

namespace understudy::viewer {

/// One sensor above one actuator, over an episode's time. A click scrubs, and a drag with Shift selects a
/// span. The wheel zooms, and the right button drags.
class Plots {
 public:
  explicit Plots(const Narrator& narrator);

  /// Fills the space.
  void draw(const std::shared_ptr<const Episode>& episode, Timeline& timeline);

 private:
  struct Plot {
    std::vector<const Channel*> channels;
    std::vector<std::string> names;
    Values Sample::* values;
    std::size_t chosen = 0;
    /// For each component: the lowest and the highest of each few samples, in turn.
    std::vector<std::vector<Vec2>> lines;
    std::tuple<const Episode*, std::size_t, double, double> made_for;
  };

  void thin_out(Plot& plot) const;
  void draw_plot(Plot& plot, Timeline& timeline, float height);

  Schema schema_;
  std::array<Plot, 2> plots_;
  std::shared_ptr<const Episode> episode_;
  double from_ = 0;
  double to_ = 1;
  double dragged_from_ = 0;
};

}  // namespace understudy::viewer
