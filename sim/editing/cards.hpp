#pragma once

#include <span>

#include "sim/editing/notation.hpp"

namespace understudy {

inline constexpr std::size_t most_cards_on_a_page = 16;

/// Plays as cards, each with its name, tags, diagram and notes, on landscape Letter pages measured in points.
std::vector<Scene> pages_of(std::span<const Rehearsal> plays, std::size_t cards_on_a_page,
                            Notation notation = {.palette = paper_palette});

}  // namespace understudy
