#pragma once

#include <functional>

#include <imgui.h>

#include "engine/scene.hpp"
#include "render/chart.hpp"
#include "render/layout.hpp"

namespace understudy::viewer {

/// Shows a Scene. The wheel zooms, the middle or right button drags, and Home shows everything again.
/// Points are the scene's own, also where it is shown upright.
class Canvas {
 public:
  enum class Mouse : std::uint8_t {
    pans,    ///< The left button drags the view too.
    points,  ///< The left button is the page's.
    plays,   ///< Every button is the page's.
    ignored  ///< A plain picture, for which a temporary Canvas will do.
  };

  explicit Canvas(Mouse mouse = Mouse::pans) : mouse_(mouse) {}

  /// Takes up the space, as one ImGui item, and fits the scene's bounds into it. A size of 0 fills what is
  /// left and a negative one leaves that much.
  void show(const Scene& scene, ImVec2 size = {});
  /// Draws more shapes on top, after `show` and in the same ImGui window.
  void overlay(const Scene& scene) const;
  /// Words over the top of the picture.
  void banner(std::string_view words, Colour colour) const;
  void use_mouse(Mouse mouse) { mouse_ = mouse; }
  void reset_view();

  // As of the last `show`.
  /// Whether it was shown on this frame or the last.
  bool in_view() const { return shown_frame_ + 1 >= ImGui::GetFrameCount(); }
  /// On the screen. Both are zero if it is not in view.
  std::pair<ImVec2, ImVec2> corners() const;
  bool hovered() const { return hovered_; }
  /// The left button went down here and still is.
  bool held() const { return held_; }
  /// The left button came up without having dragged.
  bool clicked() const { return clicked_; }
  Vec2 pointer() const { return at(ImGui::GetMousePos()); }
  Vec2 at(ImVec2 screen) const { return way_in_scene(to_scene(screen)); }
  /// Of a way that has y up the screen.
  Vec2 way_in_scene(Vec2 way) const { return upright_ ? from_upright(way) : way; }

  // These are of the scene as it is shown.
  /// The size of a pixel, in the scene's units.
  double pixel() const { return 1 / scale_; }
  Box visible() const { return {to_scene({low_.x, high_.y}), to_scene({high_.x, low_.y})}; }
  Vec2 to_scene(ImVec2 screen) const;
  ImVec2 to_screen(Vec2 point) const;

 private:
  void follow_mouse();
  void paint(const Scene& shown) const;

  Mouse mouse_;
  double zoom_ = 1;
  Vec2 pan_{};  ///< From the middle of the bounds.
  Vec2 middle_{};
  double scale_ = 1;
  ImVec2 low_, high_;
  int shown_frame_ = -2;
  bool upright_ = false;
  bool hovered_ = false;
  bool held_ = false;
  bool clicked_ = false;
};

/// Shows a chart as one ImGui item, with what `fill` plots on it. A side of 0 takes what is left.
Chart show_chart(ImVec2 size, const Axis& x, const Axis& y, const std::function<void(Chart&)>& fill);

}  // namespace understudy::viewer
