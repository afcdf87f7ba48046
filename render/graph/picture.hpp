#pragma once

#include "engine/palette.hpp"
#include "render/graph/layout.hpp"
#include "render/narrator.hpp"

namespace understudy {

/// How a graph's nodes are told.
struct Telling {
  Narrator narrator;
  std::string actuator;
  bool numbers =
      false;  ///< By the conditions that set them apart, as they are if the narrator has no phrases.
};

/// A card for each node, numbered from 1: its typical moment as a picture over a sentence, and a disc that
/// is coloured by quality and sized by evidence. Edges bear their count.
Scene picture_of(const Atlas::Level& level, const GraphLayout& layout, const Telling& telling,
                 const Palette& palette);
/// The same with a heading and a legend, for a file. With `around`, only that node's neighbourhood.
Scene poster_of(const Atlas::Graph& graph, std::size_t level, std::optional<std::size_t> around,
                std::string_view title, const Telling& telling, const Palette& palette);

/// The outline of the card at this place, grown by `margin`.
std::vector<Vec2> card_outline(Vec2 place, double margin = 0);

/// One level in Graphviz's DOT language, with all its edges.
std::string dot_of(const Atlas::Graph& graph, std::size_t level);

}  // namespace understudy
