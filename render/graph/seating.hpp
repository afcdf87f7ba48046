#pragma once

#include <span>

#include "engine/scene.hpp"

namespace understudy {

/// Of one node's card, in a graph's scene. Text there is 12 to 14 units high.
inline constexpr Vec2 card_size{216, 62};

/// Two cards that a line will join.
struct Tie {
  std::size_t a = 0;
  std::size_t b = 0;
};

/// Seats cards in staggered rows, where none can overlap, so that ties are short and seldom cross each other
/// or a card. `wishes` is empty, or has for each card the point of the unit square that it should stay near.
/// The same arguments always give the same seats.
std::vector<Vec2> seat_cards(std::size_t count, std::span<const Tie> ties, std::span<const Vec2> wishes);

}  // namespace understudy
