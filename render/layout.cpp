#include "render/layout.hpp"

#include <algorithm>
#include <functional>

#include <glm/common.hpp>

#include "render/lettering.hpp"

namespace understudy {
namespace {

/// Moves a shape's points, and scales its sizes.
struct Mover {
  std::function<Vec2(Vec2)> moved;
  double scale = 1;

  void operator()(Disc& disc) const {
    disc.centre = moved(disc.centre);
    disc.radius *= scale;
    disc.outline.width *= scale;
  }
  void operator()(Line& line) const {
    std::ranges::transform(line.points, line.points.begin(), moved);
    line.stroke.width *= scale;
  }
  void operator()(Polygon& polygon) const {
    std::ranges::transform(polygon.corners, polygon.corners.begin(), moved);
    polygon.outline.width *= scale;
  }
  void operator()(Caption& caption) const {
    caption.at = moved(caption.at);
    caption.size *= scale;
  }
};

/// Adds what lies within a box of each shape. Discs and captions are whole or left out.
struct Clipper {
  Box box;
  Scene& page;

  bool holds(Vec2 centre, Vec2 reach) const { return box.holds(centre - reach) && box.holds(centre + reach); }

  void operator()(const Disc& disc) const {
    if (holds(disc.centre, Vec2(disc.radius))) page.add(disc);
  }
  void operator()(const Caption& caption) const {
    const double width = width_of(caption.text, caption.size);
    // The two halves of a number that a line splits stand or fall together.
    const double reach = caption.align == Caption::Align::centre ? width / 2 : caption.size;
    if (holds(caption.at, {reach, caption.size / 2})) page.add(caption);
  }

  void operator()(const Line& line) const {
    Line piece{{}, line.stroke};
    for (std::size_t end = 1; end < line.points.size(); ++end) {
      const Vec2 from = line.points[end - 1];
      const Vec2 way = line.points[end] - from;
      double enter = 0;
      double leave = 1;
      for (const int axis : {0, 1}) {
        if (way[axis] == 0) {
          if (from[axis] < box.low[axis] || from[axis] > box.high[axis]) leave = -1;
          continue;
        }
        const double low = (box.low[axis] - from[axis]) / way[axis];
        const double high = (box.high[axis] - from[axis]) / way[axis];
        enter = std::max(enter, std::min(low, high));
        leave = std::min(leave, std::max(low, high));
      }
      if (enter > leave) continue;
      if (piece.points.empty()) piece.points.push_back(from + way * enter);
      piece.points.push_back(from + way * leave);
      if (leave < 1) page.add(std::exchange(piece, {{}, line.stroke}));
    }
    if (!piece.points.empty()) page.add(std::move(piece));
  }

  void operator()(const Polygon& polygon) const {
    if (std::ranges::all_of(polygon.corners, [&](Vec2 corner) { return box.holds(corner); }))
      return page.add(polygon);
    std::vector<Vec2> corners = polygon.corners;
    for (const int axis : {0, 1}) {
      corners = cut(cut(corners, axis, box.low[axis], 1), axis, box.high[axis], -1);
    }
    if (corners.size() > 2) page.add(Polygon{std::move(corners), polygon.fill});
    if (polygon.outline.width == 0) return;
    Line outline{polygon.corners, polygon.outline};
    outline.points.push_back(polygon.corners.front());
    (*this)(outline);
  }

  /// The part of a convex polygon on one side of an edge.
  static std::vector<Vec2> cut(const std::vector<Vec2>& corners, int axis, double edge, double side) {
    std::vector<Vec2> kept;
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const Vec2 from = corners[index];
      const Vec2 to = corners[(index + 1) % corners.size()];
      const double here = (from[axis] - edge) * side;
      const double next = (to[axis] - edge) * side;
      if (here >= 0) kept.push_back(from);
      if (here * next < 0) kept.push_back(from + (to - from) * (here / (here - next)));
    }
    return kept;
  }
};

/// Text that ends where the next begins, as a yard line's number does, must still read across.
void rejoin(Shape& first, Shape& second) {
  auto* left = std::get_if<Caption>(&first);
  auto* right = std::get_if<Caption>(&second);
  if (left == nullptr || right == nullptr || left->align != Caption::Align::right ||
      right->align != Caption::Align::left)
    return;
  if (glm::distance(left->at, right->at) < left->size) left->at = right->at = (left->at + right->at) / 2.0;
}

}  // namespace

Scene as_shown(Scene scene) {
  if (!std::exchange(scene.upright, false)) return scene;
  const Mover turn{[](Vec2 point) { return upright(point); }};
  for (Shape& shape : scene.shapes) std::visit(turn, shape);
  for (std::size_t next = 1; next < scene.shapes.size(); ++next)
    rejoin(scene.shapes[next - 1], scene.shapes[next]);
  const Vec2 a = upright(scene.bounds.low);
  const Vec2 b = upright(scene.bounds.high);
  scene.bounds = {glm::min(a, b), glm::max(a, b)};
  return scene;
}

void inset(const Scene& picture, const Box& frame, Scene& page) {
  if (picture.upright) return inset(as_shown(picture), frame, page);
  const Vec2 scales = frame.size() / picture.bounds.size();
  const double scale = std::min(scales.x, scales.y);
  const Mover fit{[&](Vec2 point) { return frame.centre() + (point - picture.bounds.centre()) * scale; },
                  scale};
  page.add(Polygon{frame.corners(), picture.background});
  for (Shape shape : picture.shapes) {
    std::visit(fit, shape);
    std::visit(Clipper{frame, page}, shape);
  }
}

}  // namespace understudy
