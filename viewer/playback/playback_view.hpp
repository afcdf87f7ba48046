#pragma once

#include "sim/playback.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/timeline.hpp"

namespace understudy::viewer {

/// A playback's field above its timeline.
struct PlaybackView {
  /// Fills the space, and returns the world that it showed. `add` may draw more on the scene.
  const World& draw(Playback& playback, const std::function<void(const World&, Scene&)>& add = {});
  /// A list of the events that are rare enough to look for. A click goes there.
  void list_events(const Playback& playback);

  Canvas canvas;
  Timeline timeline;
  bool overlays = false;
};

}  // namespace understudy::viewer
