#include "learner/atlas.hpp"

#include <algorithm>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/teaching.hpp"

namespace understudy::test {
namespace {

Schema crossing() {
  return ok(Schema::make({.sensors = {Sensor::category("light", {"red", "green", "amber", "off"})},
                          .actuators = {Actuator::category("pedal", {"brake", "go", "coast", "horn"})}}));
}

/// The light goes round twice and then fails. At amber the teacher tosses a coin.
void drive(int step, Random& random, Situation& seen, Action& done) {
  const int light = step >= 30 ? 3 : step / 5 % 3;
  seen.set("light", static_cast<float>(light));
  done.set("pedal", static_cast<float>(light == 2 && random.chance(0.5) ? 0 : light));
}

std::size_t node_at(const Atlas& atlas, const char* light) {
  return atlas.node_of(Situation(atlas.schema()).choose("light", light).values(), 0, 0).value();
}

TEST_CASE("an atlas gives the nodes and edges of the teaching in the schema's words") {
  const Atlas atlas(ok(Policy::learn(scripted(crossing(), 40, 35, drive), {.reaction_delay = 0})));
  const Atlas::Level& level = atlas.graphs().at(0).levels.at(0);
  REQUIRE(level.nodes.size() == 4);
  const Atlas::Node& green = level.nodes[node_at(atlas, "green")];
  CHECK(text_of(green.conditions) == "light is green");
  CHECK(green.samples == 400);
  CHECK(green.visits == 80);
  CHECK(green.actions.at(0).action == "go");
  CHECK(green.typical.sample.situation == Values{1});
  CHECK(green.quality > 0.9F);
  const auto onward = std::ranges::find_if(level.edges, [&](const Atlas::Edge& edge) {
    return edge.from == node_at(atlas, "green") && edge.to == node_at(atlas, "amber");
  });
  REQUIRE(onward != level.edges.end());
  CHECK(onward->action == "go");
  CHECK(onward->count == 80);
  CHECK(level.coverage == 1);

  CHECK(level.nodes[node_at(atlas, "amber")].quality < 0.7F);
  for (std::size_t node = 0; node < level.nodes.size(); ++node) {
    CHECK(level.nodes[node].contradictory() == (node == node_at(atlas, "amber")));
    CHECK(level.nodes[node].dead_end == (node == node_at(atlas, "off")));
  }
}

TEST_CASE("a node where the game ends is no dead end") {
  Recording recording = scripted(crossing(), 10, 35, drive);
  for (Episode& episode : recording.episodes) episode.ending = Ending::terminated;
  const Atlas atlas(ok(Policy::learn(recording)));
  CHECK(std::ranges::none_of(atlas.graphs()[0].levels[0].nodes, &Atlas::Node::dead_end));
}

TEST_CASE("every level of every kind of actuator holds all its lessons, and finds its typical situations") {
  const Policy policy = ok(Policy::learn(scripted(everything(), 20, 50, do_everything)));
  const Atlas atlas(policy);
  const PolicySummary summary = summarise(policy);
  std::size_t most_levels = 0;
  for (std::size_t index = 0; index < atlas.graphs().size(); ++index) {
    const Atlas::Graph& graph = atlas.graphs()[index];
    CAPTURE(graph.actuator);
    CHECK(graph.levels.back().nodes.size() == summary.parts[index].nodes);
    CHECK(graph.cells.front().samples == summary.parts[index].lessons);
    CHECK_FALSE(graph.cells.front().metric.empty());
    most_levels = std::max(most_levels, graph.levels.size());
    for (std::size_t level = 0; level < graph.levels.size(); ++level) {
      std::size_t samples = 0;
      for (std::size_t node = 0; const Atlas::Node& each : graph.levels[level].nodes) {
        samples += each.samples;
        if (atlas.node_of(each.typical.sample.situation, index, level) != node++)
          FAIL(text_of(each.conditions));
      }
      CHECK(samples == summary.parts[index].lessons);
    }
  }
  CHECK(most_levels > 2);
  const Atlas::Graph& turn = atlas.graphs()[1];
  CHECK(text_of(turn.cells.at(turn.cells[0].children.at(0)).conditions) == "armed is false");
}

TEST_CASE("an untaught policy has an empty atlas, which goes out of date when it learns") {
  Policy policy(crossing());
  const Atlas atlas(policy);
  CHECK(atlas.graphs().at(0).levels.empty());
  CHECK_FALSE(atlas.node_of(Values{0}, 0, 0));
  CHECK_THAT(failure(hold_trial(policy)), Catch::Matchers::ContainsSubstring("too little teaching"));
  ok(policy.teach(policy.begin_spell(), {0, {1}, {1}}));
  CHECK(atlas.describes(policy));
  ok(policy.refit());
  CHECK_FALSE(atlas.describes(policy));
  CHECK(Atlas(policy).graphs()[0].levels.at(0).nodes.size() == 1);
}

TEST_CASE("a trial sets quality against agreement") {
  const Trial trial =
      ok(hold_trial(ok(Policy::learn(scripted(crossing(), 60, 35, drive), {.reaction_delay = 0}))));
  CHECK(trial.whole.all.decisions == std::size_t{12} * 35);
  CHECK(trial.familiar == 1);
  REQUIRE(trial.whole.bins.size() >= 2);
  CHECK(trial.whole.bins.front().agreement < 0.7F);
  CHECK(trial.whole.bins.back().agreement > 0.9F);
  CHECK(trial.whole.bins.back().quality > 0.9F);
}

TEST_CASE("a trial cannot be passed by remembering neighbouring frames", "[long]") {
  const Schema schema =
      ok(Schema::make({.sensors = {Sensor::number("x")}, .actuators = {Actuator::button("jump")}}));
  float x = 0;
  float jump = 0;
  // One long episode, in which both are drawn afresh every twenty frames and have nothing to do with each
  // other.
  const auto dither = [&](int step, Random& random, Situation& seen, Action& done) {
    if (step % 20 == 0) {
      x = between(random, 0, 1);
      jump = random.chance(0.5) ? 1 : 0;
    }
    seen.set("x", x);
    done.set("jump", jump);
  };
  const Trial trial =
      ok(hold_trial(ok(Policy::learn(scripted(schema, 1, 6000, dither), {.reaction_delay = 0}))));
  CHECK(trial.whole.all.decisions == 1200);
  CHECK(trial.whole.all.agreement < 0.7F);
}

}  // namespace
}  // namespace understudy::test
