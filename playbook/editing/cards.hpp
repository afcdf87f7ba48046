#pragma once

#include <span>

#include "playbook/editing/notation.hpp"

namespace understudy {

inline constexpr Vec2 letter_page{792, 612};
inline constexpr std::size_t usual_cards_on_a_page = 6;
inline constexpr std::size_t most_cards_on_a_page = 16;

/// The diagram alone, in heavier lines, cut to bounds of 4 by 3.
Scene thumbnail_of(const Rehearsal& rehearsal, std::optional<int> team = {});

/// Plays as cards, each with its name, tags, diagram and notes, on a landscape Letter page, in points.
/// The page has room for `places` of them.
Scene page_of(std::span<const Rehearsal> plays, std::size_t places,
              Notation notation = {.palette = paper_palette});

}  // namespace understudy
