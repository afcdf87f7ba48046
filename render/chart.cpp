#include "render/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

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

constexpr std::array colours{0x0072b2U, 0xd55e00U, 0x009e73U, 0xcc79a7U, 0xe69f00U, 0x56b4e9U, 0x1b1f24U};

Colour colour_of(std::size_t number) {
  return Colour::of(colours.at(number % colours.size()));
}

constexpr Chart::Style paper{paper_palette.background, ink, Colour::of(0xe3e6ea), type_size};

/// Colours repeat after a few, so the later ones are hollow.
void draw_point(Vec2 at, std::size_t colour, Scene& scene) {
  scene.add(Disc{at,
                 4,
                 colour / colours.size() % 2 == 0 ? colour_of(colour) : paper_palette.background,
                 {colour_of(colour), 1.5}});
}

}  // namespace

double round_step(double length, double steps) {
  const double rough = length / steps;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
}

void Axis::include(std::initializer_list<double> values) {
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    least = std::min(least, value);
    most = std::max(most, value);
  }
}

void Axis::round(double steps) {
  if (least > most) least = most = 0;
  step = most > least ? round_step(most - least, steps) : round_step(std::max(std::abs(most), 1.0), 10);
  least = step * std::floor(least / step);
  most = std::max(step * std::ceil(most / step), least + step);
}

std::vector<double> Axis::ticks() const {
  std::vector<double> all;
  if (step <= 0) return all;
  for (long at = std::lround(std::ceil(least / step - 1e-9));
       static_cast<double>(at) * step <= most + step / 1000; ++at)
    all.push_back(static_cast<double>(at) * step);
  return all;
}

Chart::Chart(Vec2 size, Box plot, const Axis& x, const Axis& y, const Style& style)
    : scene{{{0, 0}, size}, style.background}, plot_(plot), values_{{x.least, y.least}, {x.most, y.most}} {
  const double em = style.type_size;
  const auto label = [&](const Axis& axis, double tick, Vec2 place, Align align) {
    const std::string words = axis.names.empty() ? formatted("{:g}{}", tick, axis.unit)
                                                 : shortened(axis.names.at(std::lround(tick)), 6);
    scene.add(Caption{words, place, em - 1, style.ink, align});
  };
  for (const double tick : x.ticks()) {
    scene.add(Line{{at({tick, y.least}), at({tick, y.most})}, {style.grid, 1}});
    label(x, tick, at({tick, y.least}) - Vec2(0, 0.85 * em), Align::centre);
  }
  for (const double tick : y.ticks()) {
    scene.add(Line{{at({x.least, tick}), at({x.most, tick})}, {style.grid, 1}});
    label(y, tick, at({x.least, tick}) - Vec2(0.5 * em, 0), Align::right);
  }
  scene.add(Caption{x.title, {plot.centre().x, em}, em, style.ink});
  scene.add(Caption{y.title, {0.7 * em, size.y - 0.85 * em}, em, style.ink, Align::left});
}

void Chart::line(std::span<const Vec2> points, const Stroke& stroke) {
  Line run{{}, stroke};
  for (std::size_t next = 1; next < points.size(); ++next) {
    const Vec2 from = points[next - 1], to = points[next];
    const auto within = [&](Vec2 end) {
      const double x = std::clamp(end.x, values_.low.x, values_.high.x);
      return at(x == end.x ? end : glm::mix(from, to, (x - from.x) / (to.x - from.x)));
    };
    if (std::isfinite(from.y + to.y) && to.x >= values_.low.x && from.x <= values_.high.x) {
      if (run.points.empty()) run.points.push_back(within(from));
      run.points.push_back(within(to));
    } else if (!run.points.empty()) {
      scene.add(std::exchange(run, Line{{}, stroke}));
    }
  }
  scene.add(std::move(run));
}

void Chart::dot(Vec2 point, double radius, Colour colour) {
  if (values_.holds(point)) scene.add(Disc{at(point), radius, colour});
}

void Chart::bar(Box box, Colour colour) {
  box = {glm::max(box.low, values_.low), glm::min(box.high, values_.high)};
  if (box.size().x >= 0) scene.add(Polygon{Box{at(box.low), at(box.high) + Vec2(1, 0)}.corners(), colour});
}

std::string shortened(const std::string& name, std::size_t most) {
  std::size_t letters = 0;
  const auto end =
      std::ranges::find_if(name, [&](char byte) { return (byte & 0xC0) != 0x80 && letters++ == most; });
  return end == name.end() ? name : std::string(name.begin(), end) + "…";
}

Scene interval_chart(const std::vector<ChartRow>& rows, const std::string& axis,
                     const std::optional<ChartMark>& mark) {
  const double top = axis_height + row_height * static_cast<double>(rows.size());
  Axis along{.title = axis};
  for (const ChartRow& row : rows) along.include({row.estimate.low, row.estimate.value, row.estimate.high});
  if (mark) along.include({mark->value});
  along.round();
  const Box plot{{names_width, axis_height}, {width - 30, top}};
  Chart chart({width, top + row_height}, plot, along, {0, 1}, paper);
  Scene& scene = chart.scene;
  const auto x = [&](double value) { return chart.at({value, 0}).x; };
  if (mark) {
    scene.add(Line{{{x(mark->value), axis_height}, {x(mark->value), top}}, {ink, 1, true}});
    const Align inward = x(mark->value) > plot.centre().x ? Align::right : Align::left;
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
  Axis x{.title = axes.x}, y{.title = axes.y};
  for (const ChartLine& line : lines) {
    for (const auto& [along, estimate] : line.points) {
      x.include({along});
      y.include({estimate.low, estimate.value, estimate.high});
    }
  }
  for (Axis* axis : {&x, &y}) {
    if (axes.diagonal) axis->include({0, 1});
    axis->round();
  }
  const bool joined = axes.categories.empty();
  if (!joined) x = {-0.5, static_cast<double>(axes.categories.size()) - 0.5, 1, "", axes.x, axes.categories};
  Chart chart({width, top + 34}, {{56, axis_height}, {width - names_width - 20, top}}, x, y, paper);
  Scene& scene = chart.scene;
  if (axes.diagonal) scene.add(Line{{chart.at({0, 0}), chart.at({1, 1})}, {ink, 1, true}});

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
        scene.add(Line{{chart.at({x.least, estimate.value}), chart.at({x.most, estimate.value})},
                       {stroke.colour, 2, true}});
        continue;
      }
      const auto placed = [&](double value) { return chart.at({along, value}) + Vec2(shift, 0); };
      const Vec2 at = path.points.emplace_back(placed(estimate.value));
      scene.add(Line{{placed(estimate.low), placed(estimate.high)}, {stroke.colour, 1.2}});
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
