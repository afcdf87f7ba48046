#pragma once

#include "common/geometry.hpp"
#include "engine/scene.hpp"

// Turning scenes, and putting one within another.
namespace understudy {

/// A quarter turn, so that +x is up the page.
inline Vec2 upright(Vec2 point) {
  return left_of(point);
}
inline Vec2 from_upright(Vec2 point) {
  return -left_of(point);
}
/// Turned, if it is to be shown upright. Text stays level.
Scene as_shown(Scene scene);

/// Fills `frame` of the page with the picture, as large as shows all its bounds. What falls outside is cut
/// off.
void inset(const Scene& picture, const Box& frame, Scene& page);

}  // namespace understudy
