#pragma once

#include "engine/palette.hpp"
#include "render/graph/layout.hpp"

namespace understudy {

/// A card for each node: a disc coloured by quality and sized by evidence, the teacher's usual action, and
/// the last conditions that set the node apart. Cards are numbered from 1. Edges bear their action and count.
Scene picture_of(const Atlas::Level& level, const GraphLayout& layout, const Palette& palette);

/// The same with a heading and a legend, for a file. With `around`, only that node's neighbourhood.
Scene poster_of(const Atlas::Graph& graph, std::size_t level, std::optional<std::size_t> around,
                std::string_view title, const Palette& palette);

/// The outline of the card at this place, grown by `margin`.
std::vector<Vec2> card_outline(Vec2 place, double margin = 0);

/// One level in Graphviz's DOT language, with all its edges.
std::string dot_of(const Atlas::Graph& graph, std::size_t level);

}  // namespace understudy
