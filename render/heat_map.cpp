#include "render/heat_map.hpp"

#include <algorithm>
#include <cmath>

namespace understudy {

Box HeatGrid::cell(std::size_t index) const {
  const std::size_t row = index / columns;
  const Vec2 size = area.size() / Vec2(columns, rows());
  const Vec2 low = area.low + size * Vec2(index % columns, row);
  return {low, low + size};
}

void draw_heat_map(const HeatGrid& grid, const Ramp& ramp, Scene& scene) {
  for (std::size_t index = 0; index < grid.values.size(); ++index) {
    if (std::isnan(grid.values[index])) continue;
    const Box cell = grid.cell(index);
    const float opacity = grid.opacities.empty() ? 1 : std::clamp(grid.opacities[index], 0.0F, 1.0F);
    scene.add(Polygon{cell.grown(-0.04 * cell.size().x).corners(), ramp(grid.values[index]).faded(opacity)});
  }
}

HeatGrid density_of(std::span<const Vec2> points, const Box& area, std::size_t columns) {
  const auto across = static_cast<long>(columns);
  const long down = std::max(1L, std::lround(static_cast<double>(across) * area.size().y / area.size().x));
  std::vector<double> sums(across * down);
  for (const Vec2 point : points) {
    if (!area.holds(point)) continue;
    const Vec2 place = (point - area.low) / area.size() * Vec2(across, down) - 0.5;
    const glm::vec<2, long> nearest(std::lround(place.x), std::lround(place.y));
    for (long row = std::max(nearest.y - 2, 0L); row < std::min(nearest.y + 3, down); ++row) {
      for (long column = std::max(nearest.x - 2, 0L); column < std::min(nearest.x + 3, across); ++column) {
        const Vec2 gap = Vec2(column, row) - place;
        sums[row * across + column] += std::exp(-(gap.x * gap.x + gap.y * gap.y));
      }
    }
  }
  // The square root keeps the routes visible beside the spots where players stand and wait.
  constexpr double faintest = 0.06;
  const double most = std::ranges::max(sums);
  HeatGrid grid{area, columns};
  for (const double sum : sums) {
    const double value = sum > 0 ? std::sqrt(sum / most) : 0;
    grid.values.push_back(value < faintest ? absent : static_cast<float>(value));
  }
  return grid;
}

Ramp density_ramp(Colour colour, const Palette& palette) {
  return [colour, ink = palette.ink](double value) {
    return blend(colour, ink, 1.6 * (value - 0.55)).faded(std::min(0.95, 1.6 * value));
  };
}

}  // namespace understudy
