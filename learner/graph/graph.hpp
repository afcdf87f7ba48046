#pragma once

#include "learner/graph/trail.hpp"
#include "learner/label/dataset.hpp"

namespace understudy::learner {

/// Nodes are situations, merged for as long as no sensor changes the teacher's action by more than chance.
/// Edges are what he did there and where it led.
struct SituationGraph {
  struct Edge {
    std::uint32_t choice = 0;
    std::uint32_t successor = nowhere;  ///< `nowhere` at the end of an episode.
    std::uint32_t count = 0;

    friend void fields(auto& io, Edge& e) { io(e.choice, e.successor, e.count); }
  };

  struct Node {
    std::uint32_t count = 0;
    std::vector<Edge> edges;
    /// The powers to which the odds are raised here of whether a choice is left, and of which comes next: 1
    /// where the teacher really varies, and more where the doubt is only the model's.
    float leaving_power = 1;
    float choosing_power = 1;
    bool determined = false;  ///< The present alone tells what he does here, so the past is not asked.

    friend void fields(auto& io, Node& n) { io(n.count, n.leaving_power, n.choosing_power, n.determined); }
  };

  Tree merging;  ///< Its leaves are the nodes.
  std::vector<Node> nodes;

  static SituationGraph grow(const Dataset& data, std::uint64_t seed);

  std::uint32_t node_of(ValueView features) const { return merging.leaf(features); }
  bool sound(std::size_t features, std::size_t choices) const;

  friend void fields(auto& io, SituationGraph& g) { io(g.merging, g.nodes); }
  friend void provenance(auto& io, SituationGraph& g) {
    for (Node& node : g.nodes) io(node.edges);
  }
};

}  // namespace understudy::learner
