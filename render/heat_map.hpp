#pragma once

#include <span>

#include "render/margins.hpp"

namespace understudy {

/// Values from 0 to 1 over an area, row by row from its low corner.
struct HeatGrid {
  Box area;
  std::size_t columns = 1;
  std::vector<float> values;     ///< A cell that holds NaN is left bare.
  std::vector<float> opacities;  ///< For each cell, to fade those with little evidence. It may be empty.

  std::size_t rows() const { return values.size() / columns; }
  Box cell(std::size_t index) const;
};

/// Tiles over what the scene already holds. `add_legend` says what their colours mean.
void draw_heat_map(const HeatGrid& grid, const Ramp& ramp, Scene& scene);

/// How thickly the points lie, smoothed a little, from 0 up to 1 at the thickest.
HeatGrid density_of(std::span<const Vec2> points, const Box& area, std::size_t columns);
/// From clear through `colour` to nearly the palette's ink.
Ramp density_ramp(Colour colour, const Palette& palette);

}  // namespace understudy
