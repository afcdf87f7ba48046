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

/// A control for each of the rule's parameters. True if one changed it.
bool draw_parameters(const Play& play, PlayerId player, WrittenRule& rule);

}  // namespace understudy::viewer
