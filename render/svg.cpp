#include "render/svg.hpp"

#include "common/text.hpp"
#include "render/html.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

std::string points_of(const std::vector<Vec2>& points) {
  std::string text;
  for (const Vec2 point : points) text += formatted("{:.2f},{:.2f} ", point.x, -point.y);
  return text;
}

std::string painted(Colour fill, const Stroke& stroke) {
  std::string text = formatted(R"(fill="{}")", fill.alpha > 0 ? css_colour(fill) : "none");
  if (stroke.colour.alpha == 0) return text;
  text += formatted(R"( stroke="{}" stroke-width="{:.2f}")", css_colour(stroke.colour), stroke.width);
  return stroke.dashed
             ? text + formatted(R"( stroke-dasharray="{:.2f} {:.2f}")", 3 * stroke.width, 2.2 * stroke.width)
             : text;
}

std::string element_of(const Disc& disc) {
  return formatted(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" {}/>)", disc.centre.x, -disc.centre.y,
                   disc.radius, painted(disc.fill, disc.outline));
}
std::string element_of(const Line& line) {
  return formatted(R"(<polyline points="{}" {}/>)", points_of(line.points), painted({}, line.stroke));
}
std::string element_of(const Polygon& polygon) {
  return formatted(R"(<polygon points="{}" {}/>)", points_of(polygon.corners),
                   painted(polygon.fill, polygon.outline));
}
std::string element_of(const Caption& caption) {
  constexpr std::array anchors{"start", "middle", "end"};
  return formatted(R"(<text x="{:.2f}" y="{:.2f}" font-size="{:.2f}" text-anchor="{}" fill="{}">{}</text>)",
                   caption.at.x, 0.35 * caption.size - caption.at.y, caption.size,
                   anchors[static_cast<std::size_t>(caption.align)], css_colour(caption.colour),
                   html_text(printable(caption.text)));
}

}  // namespace

std::string svg_elements(std::span<const Shape> shapes) {
  std::string text;
  for (const Shape& shape : shapes)
    text += std::visit([](const auto& each) { return element_of(each); }, shape);
  return text;
}

std::string svg_view_box(const Box& bounds) {
  return formatted("{:.2f} {:.2f} {:.2f} {:.2f}", bounds.low.x, -bounds.high.y, bounds.size().x,
                   bounds.size().y);
}

std::string css_colour(Colour colour) {
  return formatted("#{:02x}{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue, colour.alpha);
}

}  // namespace understudy
