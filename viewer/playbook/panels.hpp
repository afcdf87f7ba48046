#pragma once

#include "viewer/page.hpp"
#include "viewer/playbook/workbench.hpp"

// The play editor's panels that keep no state of their own.
namespace understudy::viewer {

/// The rules to give, greyed out where the grammar forbids them.
void draw_rule_menu(Workbench& bench);
/// The selected player's name, build and rules.
void draw_player_panel(Workbench& bench);
/// The play's name, notes and switches, and what is drawn of it.
void draw_play_panel(Workbench& bench, Desk& desk);

/// The pitch, the set piece and the laws, in a game that has a board.
void draw_board_panel(Workbench& bench);
/// The selected cone, goal, grid or text.
void draw_mark_panel(Workbench& bench, bool just_placed);
/// The play's team plays: their roles, states, tasks and transitions.
void draw_team_panel(Workbench& bench, Desk& desk);

/// Of a bib or a mark. True if it changed.
bool pick_colour(std::string& colour, const char* usual);

/// What a rule's parameters may name, where the rule is.
struct Offer {
  std::function<std::vector<std::string>(const RuleType&)> targets;
  std::vector<std::string> events;
  std::vector<WrittenRule> fallbacks;
  bool sketches_paths = false;  ///< For a rule that is nowhere on the field.

  /// For one of a player's own.
  static Offer for_player(const Play& play, PlayerId player);
};
/// A control for each of the rule's parameters. True if one changed it.
bool draw_parameters(const Play& play, const Offer& offer, WrittenRule& rule);

}  // namespace understudy::viewer
