#include "render/graph/layout.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <glm/common.hpp>

namespace understudy {
namespace {

constexpr std::size_t most_at_a_glance = 8;
constexpr std::size_t most_ways_out = 2;
/// A way out is shown only if it has this share of the count of the commonest.
constexpr double least_share = 0.15;
constexpr double margin = 24;
/// On the right of a node; those on its left are their mirror images.
constexpr std::array<Vec2, 5> ring{{{330, 0}, {330, 205}, {330, -205}, {600, 103}, {600, -103}}};

/// The commonest edge from each node to each other one.
std::vector<std::size_t> main_edges(const Atlas::Level& level) {
  std::set<std::pair<std::size_t, std::size_t>> joined;
  std::vector<std::size_t> edges;
  for (std::size_t index = 0; index < level.edges.size(); ++index) {
    const Atlas::Edge& edge = level.edges[index];
    if (edge.from != edge.to && joined.emplace(edge.from, edge.to).second) edges.push_back(index);
  }
  return edges;
}

/// The commonest ways out of each node, and the commonest way into any that would have none.
std::vector<std::size_t> telling_edges(const Atlas::Level& level) {
  std::vector<std::vector<double>> ways_out(level.nodes.size());
  std::vector<bool> reached(level.nodes.size());
  std::vector<std::size_t> kept;
  const std::vector<std::size_t> edges = main_edges(level);
  for (const std::size_t index : edges) {
    const Atlas::Edge& edge = level.edges[index];
    std::vector<double>& counts = ways_out[edge.from];
    counts.push_back(static_cast<double>(edge.count));
    if (counts.size() > most_ways_out || counts.back() < least_share * counts.front()) continue;
    kept.push_back(index);
    reached[edge.to] = true;
  }
  for (const std::size_t index : edges) {
    if (!reached[level.edges[index].to]) kept.push_back(index);
    reached[level.edges[index].to] = true;
  }
  std::ranges::sort(kept);
  return kept;
}

/// It is never so small that a few cards would be blown up to fill the picture.
Box bounds_of(const GraphLayout& layout) {
  std::optional<Box> box;
  for (const std::optional<Vec2>& place : layout.places) {
    if (place) box = box ? box->with(*place) : Box{*place, *place};
  }
  const Box centres = box.value_or(Box{});
  const Vec2 half = glm::max((centres.size() + card_size) / 2.0 + margin, card_size * Vec2(2, 1.5));
  return {centres.centre() - half, centres.centre() + half};
}

}  // namespace

std::optional<std::size_t> GraphLayout::node_at(Vec2 point) const {
  for (std::size_t node = 0; node < places.size(); ++node) {
    if (places[node] && Box{-card_size / 2.0, card_size / 2.0}.holds(point - *places[node])) return node;
  }
  return std::nullopt;
}

std::vector<Vec2> GraphLayout::line_between(std::size_t from, std::size_t to) const {
  const Vec2 along = direction_of(*places[to] - *places[from]);
  const Vec2 aside = left_of(along) * -9.0;
  const auto leaving = [&](Vec2 way) {
    const Vec2 room = (card_size / 2.0 + 3.0 - glm::sign(way) * aside) / glm::max(glm::abs(way), 1e-9);
    return aside + way * std::min(room.x, room.y);
  };
  return {*places[from] + leaving(along), *places[to] + leaving(-along)};
}

GraphLayout lay_out(const Atlas::Level& level, std::span<const Vec2> wishes) {
  GraphLayout layout{.edges = telling_edges(level)};
  std::set<std::pair<std::size_t, std::size_t>> tied;
  std::vector<Tie> ties;
  for (const std::size_t index : layout.edges) {
    const auto [a, b] = std::minmax(level.edges[index].from, level.edges[index].to);
    if (tied.emplace(a, b).second) ties.push_back({a, b});
  }
  for (const Vec2 seat : seat_cards(level.nodes.size(), ties, wishes)) layout.places.emplace_back(seat);
  layout.bounds = bounds_of(layout);
  return layout;
}

GraphLayout lay_out_around(const Atlas::Level& level, std::size_t node) {
  GraphLayout layout{.places = std::vector<std::optional<Vec2>>(level.nodes.size())};
  layout.places[node] = Vec2{};
  std::set<std::pair<std::size_t, std::size_t>> joined;
  std::array<std::size_t, 2> seated{};  // On the left and the right.
  for (std::size_t index = 0; index < level.edges.size(); ++index) {
    const Atlas::Edge& edge = level.edges[index];
    if ((edge.from == node) == (edge.to == node) || !joined.emplace(edge.from, edge.to).second) continue;
    std::optional<Vec2>& place = layout.places[edge.from == node ? edge.to : edge.from];
    std::size_t side = edge.from == node ? 1 : 0;
    if (seated[side] == ring.size()) side = 1 - side;
    if (!place && seated[side] < ring.size()) place = ring[seated[side]++] * Vec2(side == 0 ? -1 : 1, 1);
    if (place) layout.edges.push_back(index);
  }
  layout.bounds = bounds_of(layout);
  return layout;
}

std::size_t usual_level(const Atlas::Graph& graph) {
  std::size_t level = 0;
  while (level + 1 < graph.levels.size() && graph.levels[level + 1].nodes.size() <= most_at_a_glance) ++level;
  return level;
}

}  // namespace understudy
