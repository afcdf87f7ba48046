#pragma once

#include "sim/soccer/style.hpp"
#include "sim/team_game.hpp"

namespace understudy::soccer {

inline constexpr std::string_view keyboard_teacher = "keyboard";

Team styled_team(const Style& style);
Team scripted_team(const std::string& name);
std::vector<std::string> scripted_teams();

/// The book's team, with a copy of the rule for each player while he is in the seat.
Team seated_team(const Cloned<Rule>& rule, Seat seat);

/// Nothing while the player is out of the seat. Otherwise the tick on which play last stopped or started, so
/// that any change marks the edge of an episode.
std::optional<long> spell_of(const World& world, PlayerId player, Seat seat);

}  // namespace understudy::soccer
