#include "sim/palette.hpp"

#include <algorithm>
#include <cmath>

namespace understudy {

Colour quality_colour(double quality) {
  constexpr Colour middle = Colour::of(0xe6dfcf);
  const Colour end = Colour::of(quality < 0.5 ? 0xd55e00 : 0x2f8fdd);
  const double share = std::min(1.0, std::abs(2 * quality - 1));
  const auto mixed = [&](std::uint8_t Colour::* part) {
    return static_cast<std::uint8_t>(std::lerp(middle.*part, end.*part, share));
  };
  return {mixed(&Colour::red), mixed(&Colour::green), mixed(&Colour::blue), 255};
}

}  // namespace understudy
