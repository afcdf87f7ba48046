#pragma once

#include <array>
#include <string_view>

#include "render/solid/camera.hpp"

namespace understudy::viewer {

/// The cameras, and what the mouse has done to them.
class Cameraman {
 public:
  enum class View : std::uint8_t { broadcast, overhead, free, player };
  static constexpr std::array<std::string_view, 4> names{"broadcast", "overhead", "free", "player"};

  explicit Cameraman(const Scene& ground) : field_{.bounds = ground.bounds, .upright = ground.upright} {}

  void choose(View view);
  View view() const { return view_; }
  /// For the last ImGui item. A drag turns the free camera or a player's head; the right button moves the
  /// free camera, and the wheel zooms. Dragging any other camera frees it from where it is.
  void follow_mouse();
  /// While the player is off the field, his view is the broadcast's.
  Camera camera(const Tracking& match, double time, double aspect);

  std::size_t player = 0;

 private:
  Scene field_;
  View view_ = View::broadcast;
  Camera last_;
  Vec2 centre_{};  ///< Of the free camera's orbit, from where the play is.
  Vec2 turn_{};    ///< Round and up, in radians.
  double zoom_ = 1;
};

}  // namespace understudy::viewer
