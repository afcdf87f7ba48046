#pragma once

#include <span>

#include "playbook/editing/cards.hpp"

// The things that a playbook is printed as, on landscape Letter pages.
namespace understudy {

enum class Sheet : std::uint8_t {
  cards,
  assignments,  ///< A play on each page, beside each player's job.
  wristband,    ///< Numbered calls, in strips to cut out.
  scout,        ///< A play on each page, as large as it goes, to hold up for the scout team.
};
inline const std::vector<std::string> sheet_names{"cards", "assignments", "wristband", "scout"};

std::size_t plays_on_a_page(Sheet sheet, std::size_t cards);
/// `first` is the count of plays on earlier pages.
Scene sheet_of(Sheet sheet, std::span<const Rehearsal> plays, std::size_t first, std::size_t cards,
               const Palette& palette);

}  // namespace understudy
