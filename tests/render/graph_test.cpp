#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/geometry.hpp"
#include "common/refusal.hpp"
#include "core/random.hpp"
#include "render/graph/picture.hpp"
#include "render/lettering.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// One loop through all the nodes in a shuffled order, and some rarer edges at random.
Atlas::Level tangle(std::size_t count, std::size_t extra_edges) {
  Atlas::Level level;
  std::vector<std::size_t> order;
  for (std::size_t node = 0; node < count; ++node) {
    level.nodes.push_back({.conditions = {{"a rather long name of a sensor", "> 0.125"}, {"x", "is 1 to 2"}},
                           .samples = node + 1,
                           .dead_end = node % 3 == 0,
                           .actions = {{"to a rather long name of an anchor", 1}}});
    order.push_back(node);
  }
  Random random(count);
  random.shuffle(std::span(order));
  for (std::size_t at = 0; at < count; ++at)
    level.edges.push_back({order[at], order[(at + 1) % count], "to ball", 90});
  for (std::size_t edge = 0; edge < extra_edges; ++edge)
    level.edges.push_back({random.below(count), random.below(count), "to goal", 40});
  return level;
}

std::size_t overlaps(const std::vector<Box>& boxes) {
  std::size_t count = 0;
  for (std::size_t a = 0; a < boxes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const Vec2 shared = glm::min(boxes[a].high, boxes[b].high) - glm::max(boxes[a].low, boxes[b].low);
      count += shared.x > 0 && shared.y > 0 ? 1 : 0;
    }
  }
  return count;
}

std::vector<Box> text_in(const Scene& scene) {
  std::vector<Box> boxes;
  for (const Shape& shape : scene.shapes) {
    const auto* caption = std::get_if<Caption>(&shape);
    if (caption == nullptr) continue;
    const Vec2 size{width_of(caption->text, caption->size), caption->size};
    const Vec2 low = caption->at - size * Vec2(static_cast<int>(caption->align) / 2.0, 0.5);
    boxes.push_back({low, low + size});
  }
  return boxes;
}

TEST_CASE("no two cards or labels of a graph overlap, at any size") {
  const std::size_t count = GENERATE(1, 2, 12, 100);
  Atlas::Level level = tangle(count, 2 * count);
  const Telling telling{{must(Schema::make({{Sensor::number("x")}, {Actuator::button("go")}})), {}}, "go"};
  for (Atlas::Node& node : level.nodes) node.typical.sample = {0, {0}, {0}};
  for (const GraphLayout& layout : {lay_out(level), lay_out_around(level, 0)}) {
    std::vector<Box> cards;
    for (std::size_t node = 0; node < count; ++node) {
      const std::optional<Vec2> place = layout.places[node];
      if (!place) continue;
      cards.push_back({*place - card_size / 2.0, *place + card_size / 2.0});
      if (layout.node_at(*place) != node || !layout.bounds.holds(cards.back().low)) FAIL(node);
    }
    CHECK(overlaps(cards) == 0);
    CHECK(overlaps(text_in(picture_of(level, layout, telling, screen_palette))) == 0);
  }
}

TEST_CASE("a loop is laid out without crossings, and the same way each time") {
  const Atlas::Level level = tangle(12, 0);
  const GraphLayout layout = lay_out(level);
  CHECK(lay_out(level).places == layout.places);
  REQUIRE(layout.edges.size() == 12);
  const auto straddles = [&](const Atlas::Edge& line, const Atlas::Edge& other) {
    const Vec2 from = *layout.places[line.from];
    const Vec2 across = left_of(*layout.places[line.to] - from);
    return glm::dot(across, *layout.places[other.from] - from) *
               glm::dot(across, *layout.places[other.to] - from) <
           0;
  };
  for (const Atlas::Edge& a : level.edges)
    CHECK(
        std::ranges::none_of(level.edges, [&](const auto& b) { return straddles(a, b) && straddles(b, a); }));
}

TEST_CASE("cards keep near their wishes") {
  const std::vector<Vec2> wishes{{0.9, 0.9}, {0.1, 0.1}, {0.9, 0.1}, {0.1, 0.9}};
  const std::vector<Vec2> seats = seat_cards(4, {}, wishes);
  CHECK((seats[0].x > seats[3].x && seats[2].x > seats[1].x && seats[0].y > seats[2].y &&
         seats[3].y > seats[1].y));
}

TEST_CASE("a neighbourhood has what leads in on the left, and what follows on the right") {
  const Atlas::Level level = tangle(30, 0);
  const GraphLayout layout = lay_out_around(level, level.edges[0].to);
  CHECK(layout.places[level.edges[0].from].value().x < 0);
  CHECK(layout.places[level.edges[1].to].value().x > 0);
  CHECK(std::ranges::count(layout.places, std::optional<Vec2>()) == 27);
}

TEST_CASE("names in a DOT file stay text") {
  Atlas::Graph graph{"a\"];x[URL=\"y", {tangle(2, 0)}};
  graph.levels[0].edges[0].action = "back\\N &lt;\nslash\\";
  const std::string dot = dot_of(graph, 0);
  CHECK_THAT(dot, ContainsSubstring(R"(label="a\"];x[URL=\"y, zoom level 0";)"));
  CHECK_THAT(dot, ContainsSubstring(R"([label="back\\N &amp;lt; slash\\ ×90"];)"));
}

}  // namespace
}  // namespace understudy::test
