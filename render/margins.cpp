#include "render/margins.hpp"

#include "render/layout.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

using Align = Caption::Align;

double text_size(const Scene& scene) {
  return scene.bounds.size().x / 72;
}

/// Covers whatever reaches out of the picture there, and returns the room for text.
Box add_band(double low, double high, Scene& scene) {
  const Box band{{scene.bounds.low.x, low}, {scene.bounds.high.x, high}};
  scene.add(Polygon{band.corners(), scene.background});
  scene.bounds.low.y = std::min(scene.bounds.low.y, low);
  scene.bounds.high.y = std::max(scene.bounds.high.y, high);
  const Vec2 inset{1.5 * text_size(scene), 0};
  return {band.low + inset, band.high - inset};
}

Colour quiet(const Palette& palette) {
  return blend(palette.background, palette.ink, 0.7);
}

}  // namespace

void add_heading(std::string_view title, std::string_view detail, const Palette& palette, Scene& scene) {
  scene = as_shown(std::move(scene));
  const double size = text_size(scene);
  const Box band = add_band(scene.bounds.high.y, scene.bounds.high.y + 2.8 * size, scene);
  const double y = band.low.y + 1.1 * size;
  const std::string right = fitted(detail, size, 0.6 * band.size().x);
  const double room = band.size().x - width_of(right, size) - 2 * size;
  scene.add(
      Caption{fitted(title, 1.35 * size, room), {band.low.x, y}, 1.35 * size, palette.ink, Align::left});
  scene.add(Caption{right, {band.high.x, y}, size, quiet(palette), Align::right});
}

void add_legend(const Legend& legend, const Palette& palette, Scene& scene) {
  scene = as_shown(std::move(scene));
  const double size = text_size(scene);
  const Box band = add_band(scene.bounds.low.y - 2.4 * size, scene.bounds.low.y, scene);
  const double y = band.high.y - 0.9 * size;
  double x = band.low.x;
  const auto write = [&](const std::string& text, Colour colour, double gap) {
    scene.add(Caption{text, {x, y}, size, colour, Align::left});
    x += width_of(text, size) + gap * size;
  };
  write(legend.title, palette.ink, 1);
  write(legend.low, quiet(palette), 0.4);
  constexpr int steps = 11;
  for (int step = 0; step < steps; ++step, x += size) {
    const Colour colour = legend.ramp(step / (steps - 1.0));
    const Box swatch{{x, y - 0.42 * size}, {x + 0.9 * size, y + 0.42 * size}};
    if (colour.alpha < 255) scene.add(Polygon{swatch.corners(), palette.ground});
    scene.add(Polygon{swatch.corners(), colour});
  }
  x += 0.3 * size;
  write(legend.high, quiet(palette), 2);
  scene.add(Caption{
      fitted(legend.note, size, band.high.x - x), {band.high.x, y}, size, quiet(palette), Align::right});
}

void add_footnote(std::string_view text, const Palette& palette, Scene& scene) {
  scene = as_shown(std::move(scene));
  const double size = text_size(scene);
  const Box band = add_band(scene.bounds.low.y - 2.2 * size, scene.bounds.low.y, scene);
  scene.add(Caption{fitted(text, size, band.size().x),
                    {band.low.x, band.high.y - 0.7 * size},
                    size,
                    quiet(palette),
                    Align::left});
}

}  // namespace understudy
