#pragma once

#include "engine/playback.hpp"
#include "viewer/page.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/timeline.hpp"

namespace understudy::viewer {

/// A playback's field above its timeline.
struct PlaybackView {
  /// Fills the space, and returns the world that it showed. `add` may draw more on the scene.
  const World& draw(Playback& playback, const std::function<void(const World&, Scene&)>& add = {});
  /// A list of the events that are rare enough to look for. A click goes there.
  void list_events(const Playback& playback);
  static void offer_3d(Desk& desk, const Playback& playback, const std::string& title);

  Canvas canvas;
  Timeline timeline;
  bool overlays = false;
};

}  // namespace understudy::viewer
