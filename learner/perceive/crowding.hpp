// How places stand to a crowd. Several are measured side by side, with no branches, which is as quick as one.
#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "learner/perceive/spots.hpp"

namespace understudy::learner {

/// Unlike `std::min`, it returns no reference, which would keep the compiler from using vectors.
inline float lesser(float least, float other) {
  return other < least ? other : least;
}

template <std::size_t count>
struct Places {
  using Measures = std::array<float, count>;

  Measures x{}, y{};

  /// Takes the first of `size` places, from the one at `first` on. Returns how many there were.
  std::size_t fill(std::size_t first, std::size_t size, const auto& place_of) {
    const std::size_t taken = std::min(count, size - first);
    for (std::size_t at = 0; at < taken; ++at) {
      const Vec place = place_of(first + at);
      x[at] = place.x;
      y[at] = place.y;
    }
    return taken;
  }

  /// From each to the nearest of a crowd that is not on that very place. It is absent if none is.
  Measures nearest(const Crowd& crowd) const {
    Measures least;
    least.fill(endless);
    for (std::size_t entity = 0; entity < crowd.size(); ++entity) {
      each([&, other = crowd[entity]](std::size_t at, Vec place) {
        const float square = (other - place).dot(other - place);
        least[at] = lesser(least[at], either(square > 0, square, endless));
      });
    }
    each([&](std::size_t at, Vec) { least[at] = std::sqrt(either(least[at] < endless, least[at], absent)); });
    return least;
  }

  /// How fast the best placed of a crowd must move to cut off something sent to each from a place, as a share
  /// of that thing's speed. It is at most 2.
  Measures clearance(Vec from, const Crowd& crowd) const {
    Measures length, way_x, way_y, beside, beyond;
    each([&](std::size_t at, Vec to) {
      const Vec way = (to - from).direction();
      length[at] = (to - from).length();
      way_x[at] = way.x;
      way_y[at] = way.y;
      beside[at] = 2;
      beyond[at] = endless;
    });
    for (std::size_t entity = 0; entity < crowd.size(); ++entity) {
      each([&, other = crowd[entity]](std::size_t at, Vec to) {
        const Vec seen = (other - from).seen_along({way_x[at], way_y[at]});
        const float slope = std::abs(seen.y) / seen.x;
        const float square = (other - to).dot(other - to);
        const int counts = int{seen.x > 0} & (int{other.x != to.x} | int{other.y != to.y});
        beside[at] = lesser(beside[at], either((counts & int{seen.x < length[at]}) != 0, slope, endless));
        beyond[at] = lesser(beyond[at], either((counts & int{seen.x >= length[at]}) != 0, square, endless));
      });
    }
    each([&](std::size_t at, Vec) { beside[at] = lesser(beside[at], std::sqrt(beyond[at]) / length[at]); });
    return beside;
  }

 private:
  static constexpr float endless = std::numeric_limits<float>::infinity();

  void each(const auto& work) const {
#pragma GCC unroll 1
    for (std::size_t at = 0; at < count; ++at) work(at, Vec{x[at], y[at]});
  }
};

/// As many as fit in a vector, in code that runs `widely`.
using SeveralPlaces = Places<8>;

inline float nearest_to(Vec place, const Crowd& crowd) {
  return Places<1>{{place.x}, {place.y}}.nearest(crowd)[0];
}

inline float clearance(Vec from, Vec to, const Crowd& crowd) {
  return Places<1>{{to.x}, {to.y}}.clearance(from, crowd)[0];
}

}  // namespace understudy::learner
