#include "engine/palette.hpp"

#include <algorithm>
#include <cmath>

namespace understudy {

Colour blend(Colour from, Colour to, double share) {
  const auto mixed = [&](std::uint8_t Colour::* part) {
    return static_cast<std::uint8_t>(std::lerp(from.*part, to.*part, std::clamp(share, 0.0, 1.0)));
  };
  return {mixed(&Colour::red), mixed(&Colour::green), mixed(&Colour::blue), mixed(&Colour::alpha)};
}

Colour kit_colour(std::string_view name, const Palette& palette) {
  if (name == "green") return Colour::of(0x2fbf8f);
  if (name == "pink") return Colour::of(0xcc79a7);
  if (name == "red") return Colour::of(0xe0403a);
  if (name == "white") return palette.ink;  // White would not show on paper.
  return Colour::of(0xe6c619);
}

Colour quality_colour(double quality) {
  return blend(Colour::of(0xe6dfcf), Colour::of(quality < 0.5 ? 0xd55e00 : 0x2f8fdd),
               std::abs(2 * quality - 1));
}

}  // namespace understudy
