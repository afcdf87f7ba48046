#pragma once

#include <functional>

#include "engine/palette.hpp"

// What stands above and below a picture. Each turns the scene as it is shown, widens its bounds, and is sized
// by their width.
namespace understudy {

/// The colour of each value from 0 to 1.
using Ramp = std::function<Colour(double)>;

struct Legend {
  std::string title;
  Ramp ramp = quality_colour;
  std::string low = "0%";
  std::string high = "100%";
  std::string note;  ///< At the far right.
};

/// `detail` is at the far right.
void add_heading(std::string_view title, std::string_view detail, const Palette& palette, Scene& scene);
void add_legend(const Legend& legend, const Palette& palette, Scene& scene);
/// A line of small print.
void add_footnote(std::string_view text, const Palette& palette, Scene& scene);

}  // namespace understudy
