#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include <glm/common.hpp>

#include "common/geometry.hpp"

// A picture as plain data, which the window and `render` both draw. Every length is in the scene's own units
// (metres on a field), and y points up.
namespace understudy {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;

  /// From 0xRRGGBB.
  static constexpr Colour of(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb), 255};
  }
  constexpr Colour faded(double opacity) const {
    return {red, green, blue, static_cast<std::uint8_t>(alpha * opacity)};
  }
  bool operator==(const Colour&) const = default;
};

struct Stroke {
  Colour colour;     ///< The default is invisible.
  double width = 0;  ///< It is never drawn thinner than a pixel.
  bool dashed = false;
};

struct Disc {
  Vec2 centre{};
  double radius = 0;
  Colour fill;
  Stroke outline;
};

struct Line {
  std::vector<Vec2> points;
  Stroke stroke;
};

/// It must be convex.
struct Polygon {
  std::vector<Vec2> corners;
  Colour fill;
  Stroke outline;
};

/// One line of text, centred vertically on `at`.
struct Caption {
  enum class Align : std::uint8_t { left, centre, right };

  std::string text;
  Vec2 at{};
  double size = 1;  ///< The font's em.
  Colour colour;
  Align align = Align::centre;
};

using Shape = std::variant<Disc, Line, Polygon, Caption>;

struct Box {
  Vec2 low{};
  Vec2 high{1, 1};

  Vec2 size() const { return high - low; }
  Vec2 centre() const { return (low + high) / 2.0; }
  Box grown(double margin) const { return {low - margin, high + margin}; }
  /// Widened to hold the point.
  Box with(Vec2 point) const { return {glm::min(low, point), glm::max(high, point)}; }
  std::vector<Vec2> corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
  bool holds(Vec2 point) const {
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
  }
};

/// The ends of so many even steps from one angle to the other, in radians.
std::vector<Vec2> arc(Vec2 centre, double radius, double from, double to, int steps = 32);
std::vector<Vec2> ellipse(Vec2 centre, Vec2 radii, int corners);

struct Scene {
  Box bounds;  ///< What is worth showing. Shapes may lie outside it.
  Colour background;
  std::vector<Shape> shapes;  ///< Later ones cover earlier ones.
  bool upright = false;       ///< It is to be shown with +x up the page, as its sport's playbooks are.

  void add(Shape shape) { shapes.push_back(std::move(shape)); }
  /// The line, with a head on its last point.
  void add_arrow(Line line);
};

}  // namespace understudy
