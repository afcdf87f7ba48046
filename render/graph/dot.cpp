
#include "common/text.hpp"
#include "render/graph/picture.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

/// For the inside of a quoted label, where Graphviz reads backslashes and HTML entities.
std::string escaped(std::string_view text) {
  constexpr double most_ems = 100;
  std::string safe;
  for (const char letter : fitted(printable(text), 1, most_ems)) {
    if (letter == '"' || letter == '\\') safe += '\\';
    safe += letter;
    if (letter == '&') safe += "amp;";
  }
  return safe;
}

std::string label_of(const Atlas::Node& node, std::size_t index) {
  std::string label =
      formatted("{}: {}\\l", index + 1, node.actions.empty() ? "" : escaped(node.actions[0].action));
  for (const Atlas::Condition& condition : node.conditions) label += escaped(text_of({condition})) + "\\l";
  return label + formatted("quality {:.0f}%, {} samples{}{}\\l", 100 * node.quality, node.samples,
                           node.dead_end ? ", dead end" : "", node.contradictory() ? ", contradictory" : "");
}

}  // namespace

std::string dot_of(const Atlas::Graph& graph, std::size_t level) {
  const Atlas::Level& shown = graph.levels[level];
  std::string dot = formatted(
      "digraph situations {{\n  label=\"{}, zoom level {}\";\n  node [shape=box, "
      "style=\"rounded,filled\"];\n",
      escaped(graph.actuator), level);
  for (std::size_t index = 0; index < shown.nodes.size(); ++index) {
    const Colour fill = quality_colour(shown.nodes[index].quality);
    dot += formatted("  n{} [label=\"{}\", fillcolor=\"#{:02x}{:02x}{:02x}\"];\n", index + 1,
                     label_of(shown.nodes[index], index), fill.red, fill.green, fill.blue);
  }
  for (const Atlas::Edge& edge : shown.edges) {
    dot += formatted("  n{} -> n{} [label=\"{} ×{}\"];\n", edge.from + 1, edge.to + 1, escaped(edge.action),
                     edge.count);
  }
  return dot + "}\n";
}

}  // namespace understudy
