#include "render/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/text.hpp"
#include "engine/palette.hpp"

namespace understudy {
namespace {

using Align = Caption::Align;

// In pixels.
constexpr double width = 760;
constexpr double type_size = 14;
constexpr double row_height = 26;
constexpr double names_width = 230;
constexpr double axis_height = 52;
constexpr std::size_t longest_name = 30;

constexpr Colour ink = paper_palette.ink;
constexpr Colour grid_colour = Colour::of(0xe3e6ea);
constexpr std::array colours{0x0072b2U, 0xd55e00U, 0x009e73U, 0xcc79a7U, 0xe69f00U, 0x56b4e9U, 0x1b1f24U};

Colour colour_of(std::size_t number) {
  return Colour::of(colours.at(number % colours.size()));
}

/// Round numbers that take in some values, laid along a stretch of the page.
struct Axis {
  double least = HUGE_VAL, most = -HUGE_VAL, step = 1;
  double from = 0, to = 1;

  void include(double value) {
    if (!std::isfinite(value)) return;
    least = std::min(least, value);
    most = std::max(most, value);
  }
  void include(const Estimate& estimate) {
    for (const double value : {estimate.low, estimate.value, estimate.high}) include(value);
  }
  void round() {
    if (least > most) least = most = 0;
    const double rough = most > least ? (most - least) / 6 : std::max(std::abs(most) / 10, 0.1);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    least = step * std::floor(least / step);
    most = std::max(step * std::ceil(most / step), least + step);
  }
  std::vector<double> ticks() const {
    std::vector<double> all;
    for (long at = std::lround(std::ceil(least / step - 1e-9));
         static_cast<double>(at) * step <= most + step / 1000; ++at)
      all.push_back(static_cast<double>(at) * step);
    return all;
  }
  double operator()(double value) const { return std::lerp(from, to, (value - least) / (most - least)); }
};

void draw_x_axis(const Axis& x, const std::string& title, double top,
                 const std::vector<std::string>& categories, Scene& scene) {
  for (const double tick : x.ticks()) {
    scene.add(Line{{{x(tick), axis_height}, {x(tick), top}}, {grid_colour, 1}});
    const std::string label =
        categories.empty() ? formatted("{:g}", tick) : shortened(categories.at(std::lround(tick)), 6);
    scene.add(Caption{label, {x(tick), axis_height - 12}, type_size - 1, ink});
  }
  scene.add(Caption{title, {(x.from + x.to) / 2, 14}, type_size, ink});
}

/// Colours repeat after a few, so the later ones are hollow.
void draw_point(Vec2 at, std::size_t colour, Scene& scene) {
  scene.add(Disc{at,
                 4,
                 colour / colours.size() % 2 == 0 ? colour_of(colour) : paper_palette.background,
                 {colour_of(colour), 1.5}});
}

}  // namespace

std::string shortened(const std::string& name, std::size_t most) {
  std::size_t letters = 0;
  const auto end =
      std::ranges::find_if(name, [&](char byte) { return (byte & 0xC0) != 0x80 && letters++ == most; });
  return end == name.end() ? name : std::string(name.begin(), end) + "…";
}

Scene interval_chart(const std::vector<ChartRow>& rows, const std::string& axis,
                     const std::optional<ChartMark>& mark) {
  const double top = axis_height + row_height * static_cast<double>(rows.size());
  Scene scene{{{0, 0}, {width, top + row_height}}, paper_palette.background};
  Axis x{.from = names_width, .to = width - 30};
  for (const ChartRow& row : rows) x.include(row.estimate);
  if (mark) x.include(mark->value);
  x.round();
  draw_x_axis(x, axis, top, {}, scene);
  if (mark) {
    scene.add(Line{{{x(mark->value), axis_height}, {x(mark->value), top}}, {ink, 1, true}});
    const Align inward = x(mark->value) > (x.from + x.to) / 2 ? Align::right : Align::left;
    scene.add(Caption{mark->name, {x(mark->value), top + 11}, type_size - 1, ink, inward});
  }
  for (double y = top - row_height / 2; const ChartRow& row : rows) {
    scene.add(
        Caption{shortened(row.name, longest_name), {names_width - 14, y}, type_size, ink, Align::right});
    scene.add(Line{{{x(row.estimate.low), y}, {x(row.estimate.high), y}}, {colour_of(row.colour), 2}});
    draw_point({x(row.estimate.value), y}, row.colour, scene);
    y -= row_height;
  }
  return scene;
}

Scene line_chart(const std::vector<ChartLine>& lines, const ChartAxes& axes) {
  const double top = std::max(310.0, row_height * static_cast<double>(lines.size()));
  Scene scene{{{0, 0}, {width, top + 34}}, paper_palette.background};
  Axis x{.from = 56, .to = width - names_width - 20};
  Axis y{.from = axis_height, .to = top};
  for (const ChartLine& line : lines) {
    for (const auto& [along, estimate] : line.points) {
      x.include(along);
      y.include(estimate);
    }
  }
  for (Axis* axis : {&x, &y}) {
    if (axes.diagonal) axis->include(Estimate{0, 0, 1});
    axis->round();
  }
  const bool joined = axes.categories.empty();
  if (!joined) x = {-0.5, static_cast<double>(axes.categories.size()) - 0.5, 1, x.from, x.to};
  draw_x_axis(x, axes.x, top, axes.categories, scene);
  for (const double tick : y.ticks()) {
    scene.add(Line{{{x.from, y(tick)}, {x.to, y(tick)}}, {grid_colour, 1}});
    scene.add(Caption{formatted("{:g}", tick), {x.from - 10, y(tick)}, type_size - 1, ink, Align::right});
  }
  scene.add(Caption{axes.y, {10, top + 22}, type_size, ink, Align::left});
  if (axes.diagonal) scene.add(Line{{{x(0), y(0)}, {x(1), y(1)}}, {ink, 1, true}});

  for (double place = 0; const ChartLine& line : lines) {
    const Stroke stroke{colour_of(line.colour), 2};
    // A little apart, so that intervals do not hide each other.
    const bool crowded = !joined || std::ranges::any_of(line.points, [](const auto& point) {
      return point.second.low < point.second.high;
    });
    const double shift = crowded ? 4 * (place - static_cast<double>(lines.size() - 1) / 2) : 0;
    Line path{{}, stroke};
    for (const auto& [along, estimate] : line.points) {
      if (std::isnan(along)) {
        scene.add(Line{{{x.from, y(estimate.value)}, {x.to, y(estimate.value)}}, {stroke.colour, 2, true}});
        continue;
      }
      const Vec2 at = path.points.emplace_back(x(along) + shift, y(estimate.value));
      scene.add(Line{{{at.x, y(estimate.low)}, {at.x, y(estimate.high)}}, {stroke.colour, 1.2}});
      if (line.points.size() <= 12) draw_point(at, line.colour, scene);
    }
    if (joined && path.points.size() > 1) scene.add(path);
    const Vec2 key{width - names_width + 10, top - 8 - (row_height - 4) * place++};
    draw_point(key, line.colour, scene);
    scene.add(
        Caption{shortened(line.name, longest_name - 2), key + Vec2(12, 0), type_size, ink, Align::left});
  }
  return scene;
}

}  // namespace understudy
