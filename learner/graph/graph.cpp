#include "learner/graph/graph.hpp"

namespace understudy::learner {

SituationGraph SituationGraph::grow(const Dataset& data, std::uint64_t seed) {
  Random random(seed);
  const Problem problem = thinned(data.telling(), 10'000, random);
  const TreeShape shape{.max_depth = 14, .min_leaf = 5 + problem.size() / 1000, .significant_only = true};
  SituationGraph graph;
  graph.merging = Tree::grow(Bins(problem), problem.targets, problem.weighted_rows(), shape, random);
  graph.nodes.resize(graph.merging.leaves().rows());

  std::uint32_t successor = nowhere;
  for (std::size_t index = data.items.size(); index-- > 0;) {
    const std::uint32_t at = graph.node_of(data.features(index));
    Node& node = graph.nodes[at];
    const std::uint32_t choice = data.items[index].choice;
    auto edge = std::ranges::find_if(
        node.edges, [&](const Edge& e) { return e.choice == choice && e.successor == successor; });
    if (edge == node.edges.end()) edge = node.edges.insert(edge, {choice, successor});
    ++edge->count;
    ++node.count;
    successor = data.items[index].continues ? at : nowhere;
  }
  return graph;
}

bool SituationGraph::sound(std::size_t features, std::size_t choices) const {
  const auto sound_edge = [&](const Edge& edge) {
    return edge.choice < choices && (edge.successor == nowhere || edge.successor < nodes.size());
  };
  return merging.sound(features, merging.leaves().columns()) && nodes.size() == merging.leaves().rows() &&
         std::ranges::all_of(nodes,
                             [&](const Node& node) { return std::ranges::all_of(node.edges, sound_edge); });
}

}  // namespace understudy::learner
