#pragma once

#include "learner/atlas.hpp"
#include "render/narrator.hpp"

// What stands around the graph, and keeps no state.
namespace understudy::viewer {

/// One node's typical situation, actions and ways out. Returns a node that the user has asked to go to.
std::optional<std::size_t> draw_node(const Narrator& narrator, const std::string& actuator,
                                     const Atlas::Level& level, std::size_t node);

/// The generalization tree, to unfold.
void draw_tree(const Atlas::Graph& graph);

/// One line on what the graph's colours and sizes mean.
void draw_graph_key(bool live);

}  // namespace understudy::viewer
