#pragma once

#include <span>

#include "engine/scene.hpp"
#include "learner/atlas.hpp"

namespace understudy {

/// Of one node's card, in a graph's scene. Text there is 13 to 15 units high.
inline constexpr Vec2 card_size{216, 178};

/// Two cards that a line will join.
struct Tie {
  std::size_t a = 0;
  std::size_t b = 0;
};

/// Seats cards in staggered rows, where none can overlap, so that ties are short and seldom cross each other
/// or a card. `wishes` is empty, or has for each card the point of the unit square that it should stay near.
/// The same arguments always give the same seats.
std::vector<Vec2> seat_cards(std::size_t count, std::span<const Tie> ties, std::span<const Vec2> wishes);

/// Where the nodes of one level stand, and which of its edges are shown.
struct GraphLayout {
  std::vector<std::optional<Vec2>> places;  ///< For each node, unless it is left out.
  std::vector<std::size_t> edges;  ///< The commonest first. At most one joins two nodes in one direction.
  Box bounds;

  std::optional<std::size_t> node_at(Vec2 point) const;
  /// From the edge of one card to the edge of the other, a little to the right, so that the way back has
  /// room.
  std::vector<Vec2> line_between(std::size_t from, std::size_t to) const;
};

/// Every node, with the commonest ways out of each. `wishes` are as for `seat_cards`.
GraphLayout lay_out(const Atlas::Level& level, std::span<const Vec2> wishes = {});

/// One node, with those that lead to it on the left and those that it leads to on the right. It is quick.
GraphLayout lay_out_around(const Atlas::Level& level, std::size_t node);

/// The finest level that can be read at a glance.
std::size_t usual_level(const Atlas::Graph& graph);

}  // namespace understudy
