#include "render/graph/picture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/text.hpp"
#include "render/layout.hpp"
#include "render/lettering.hpp"
#include "render/margins.hpp"

namespace understudy {
namespace {

using Align = Caption::Align;

constexpr double title_size = 15;
constexpr double text_size = 13;
constexpr double largest_radius = 10;
constexpr double padding = 6;

std::vector<Vec2> rounded(const Box& box, double radius) {
  constexpr double quarter = std::numbers::pi / 2;
  std::vector<Vec2> outline;
  for (double from = 2 * quarter; const Vec2 corner : box.grown(-radius).corners()) {
    std::ranges::copy(arc(corner, radius, from, from + quarter, 3), std::back_inserter(outline));
    from += quarter;
  }
  return outline;
}

Colour tint(const Palette& palette, double share) {
  return blend(palette.background, palette.ink, share);
}

/// Two lines at most. The last condition is what sets the node apart from its sibling, so it gets the room.
std::vector<std::string> lines_for(const std::vector<Atlas::Condition>& conditions, double width) {
  if (conditions.empty()) return {text_of(conditions)};
  const Atlas::Condition& last = conditions.back();
  if (width_of(text_of({last}), text_size) > width)
    return {fitted(last.subject, text_size, width), fitted(last.test, text_size, width)};
  if (conditions.size() == 1) return {text_of({last})};
  const Atlas::Condition& before = conditions[conditions.size() - 2];
  const double room = width - width_of(" " + before.test, text_size);
  if (room < std::min(width / 2, width_of(before.subject, text_size))) return {text_of({last})};
  return {fitted(before.subject, text_size, room) + " " + before.test, text_of({last})};
}

/// Up to two lines on the situation, and then the action.
std::vector<std::string> lines_for(const Atlas::Node& node, const Telling& telling, double width) {
  if (node.actions.empty()) return {"nothing taught"};
  const Sample& typical = node.typical.sample;
  const Actuator& actuator = *telling.narrator.schema().actuator(telling.actuator);
  const bool plain = !telling.numbers && telling.narrator.has_phrases();
  std::vector<std::string> lines =
      plain ? wrapped(telling.narrator.setting(typical.situation) + ":", text_size, width, 2)
            : lines_for(node.conditions, width);
  lines.push_back(plain ? telling.narrator.deed(actuator, actuator.in(typical.action), typical.situation)
                        : node.actions[0].action);
  return lines;
}

void draw_card(const Atlas::Node& node, std::size_t index, Vec2 place, double evidence,
               const Telling& telling, const Palette& palette, Scene& scene) {
  scene.add(Polygon{card_outline(place), tint(palette, 0.06), {tint(palette, 0.24), 1}});
  const double left = place.x - card_size.x / 2;
  const Box inside = Box{place - card_size / 2.0, place + card_size / 2.0}.grown(-padding);
  const double width = inside.size().x;
  const Box frame{{inside.low.x, inside.high.y - width * 9 / 16}, inside.high};
  const Scene vignette = node.actions.empty()
                             ? Scene{}
                             : telling.narrator.vignette(node.typical.sample, telling.actuator, palette);
  if (!vignette.shapes.empty()) inset(vignette, frame, scene);
  const std::vector<std::string> lines = lines_for(node, telling, width);
  double y = vignette.shapes.empty() ? place.y + 16 : frame.low.y - 12;
  for (const std::string& line : lines) {
    const bool action = &line == &lines.back();
    const double size = action ? title_size : text_size;
    scene.add(Caption{
        fitted(line, size, width), {inside.low.x, y}, size, tint(palette, action ? 1 : 0.75), Align::left});
    y -= 16;
  }
  const Vec2 badge = inside.high - largest_radius + 4.0;
  scene.add(Disc{badge, largest_radius + 2, tint(palette, 0.06)});
  scene.add(Disc{badge, std::lerp(3.5, largest_radius, std::sqrt(evidence)), quality_colour(node.quality)});
  const Vec2 corner(inside.low.x + 8, inside.high.y - 6);
  scene.add(Disc{corner, 11, tint(palette, 0.06)});
  scene.add(Caption{std::to_string(index + 1), corner, 11, tint(palette, 0.8)});
  if (!node.dead_end && !node.contradictory()) return;
  const std::string warning = node.dead_end ? "dead end" : "contradictory";
  const Vec2 half{width_of(warning, 10.5) / 2 + 5, 7};
  const Vec2 at{left + 30 + half.x, place.y + card_size.y / 2 + 1};
  scene.add(Polygon{rounded({at - half, at + half}, 4), quality_colour(0.1)});
  scene.add(Caption{warning, at, 10.5, Colour::of(0x000000)});
}

/// Near the tail, so that it is clear which of two opposite arrows it belongs to. Short of room, it is only
/// the count.
void label_edge(const Atlas::Edge& edge, const std::vector<Vec2>& line, bool named, const Palette& palette,
                Lettering& lettering, Scene& scene) {
  std::vector<Vec2> places;
  for (const double along : {0.33, 0.28, 0.4, 0.22, 0.47, 0.54, 0.61, 0.68, 0.16})
    places.push_back(line[0] + along * (line[1] - line[0]));
  const std::string count = formatted("×{}", edge.count);
  for (const double width : {130, 70, 0}) {
    Caption label{named && width > 0 ? fitted(edge.action, text_size, width) + " " + count : count,
                  {},
                  text_size,
                  tint(palette, 0.8)};
    if (const std::optional<Box> box = lettering.reserve(label, places)) {
      scene.add(Polygon{box->corners(), palette.background.faded(0.88)});
      return scene.add(std::move(label));
    }
  }
}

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

std::vector<Vec2> card_outline(Vec2 place, double margin) {
  return rounded(Box{place - card_size / 2.0, place + card_size / 2.0}.grown(margin), 7 + margin);
}

Scene picture_of(const Atlas::Level& level, const GraphLayout& layout, const Telling& telling,
                 const Palette& palette) {
  Scene scene{layout.bounds, palette.background};
  Lettering lettering(scene);
  for (const std::optional<Vec2>& place : layout.places) {
    if (place) lettering.keep_clear({*place - card_size / 2.0, *place + card_size / 2.0 + Vec2(0, 6)});
  }
  for (const std::size_t index : layout.edges) {
    const Atlas::Edge& edge = level.edges[index];
    const double weight = std::sqrt(static_cast<double>(edge.count) /
                                    static_cast<double>(level.edges[layout.edges.front()].count));
    const std::vector<Vec2> line = layout.line_between(edge.from, edge.to);
    scene.add_arrow({line, {tint(palette, 0.35 + 0.3 * weight), 1.6 + 1.4 * weight}});
    lettering.keep_clear(line.back(), 8);
  }
  for (const std::size_t index : layout.edges) {
    const Atlas::Edge& edge = level.edges[index];
    label_edge(edge, layout.line_between(edge.from, edge.to),
               telling.numbers || !telling.narrator.has_phrases(), palette, lettering, scene);
  }
  double most = 1;
  for (const Atlas::Node& node : level.nodes) most = std::max(most, static_cast<double>(node.samples));
  for (std::size_t index = 0; index < level.nodes.size(); ++index) {
    const Atlas::Node& node = level.nodes[index];
    if (const std::optional<Vec2>& place = layout.places[index])
      draw_card(node, index, *place, static_cast<double>(node.samples) / most, telling, palette, scene);
  }
  return scene;
}

Scene poster_of(const Atlas::Graph& graph, std::size_t level, std::optional<std::size_t> around,
                std::string_view title, const Telling& telling, const Palette& palette) {
  const Atlas::Level& shown = graph.levels[level];
  Scene scene = picture_of(shown, around ? lay_out_around(shown, *around) : lay_out(shown), telling, palette);
  const std::string part = around ? formatted("around node {} of ", *around + 1) : "";
  add_heading(formatted("{}: {}", title, telling.narrator.label(graph.actuator)),
              formatted("{}{}  ·  zoom level {} of {}", part, counted(shown.nodes.size(), "node"), level,
                        graph.levels.size() - 1),
              palette, scene);
  add_legend(
      {.title = "Quality", .note = "A larger disc has more evidence. Only the commonest edges are drawn."},
      palette, scene);
  return scene;
}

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
