#pragma once

#include "viewer/playbook/workbench.hpp"

// The parts of a play that a coach calls by name. Each draws nothing in a game that has no such calls.
namespace understudy::viewer {

/// "Cover 2" for "cover-2".
std::string spoken(std::string word);
/// Puts a word in the defensive call.
void call(Workbench& bench, const std::string& word);

void draw_defensive_calls(Workbench& bench);
void draw_protections(Workbench& bench);
void draw_route_tree(Workbench& bench, PlayerId player);

}  // namespace understudy::viewer
