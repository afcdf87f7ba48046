#pragma once

#include <array>
#include <map>
#include <optional>

#include "learner/skill/lessons.hpp"

namespace understudy::learner {

inline constexpr std::uint32_t nowhere = ~0U;

/// Where an agent has just been in a situation graph.
struct Trail {
  struct Run {
    std::uint32_t choice = nowhere;
    std::uint32_t first_node = nowhere;
  };

  std::array<Run, 4> runs;   ///< Spells of one choice, the one in progress first.
  std::uint32_t length = 0;  ///< Decisions in the run in progress.
  std::uint32_t node = nowhere;

  void advance(std::uint32_t to_node, std::uint32_t choice);
};

/// Nodes are situations, merged for as long as no sensor changes the teacher's action by more than chance.
/// Edges are what he did there and where it led.
class SituationGraph {
 public:
  struct Edge {
    std::uint32_t choice = 0;
    std::uint32_t successor = nowhere;  ///< `nowhere` at the end of an episode.
    std::uint32_t count = 0;
    std::uint32_t lesson = 0;  ///< The latest one behind it.

    friend void fields(auto& io, Edge& e) { io(e.choice, e.successor, e.count, e.lesson); }
  };

  struct Node {
    std::uint32_t count = 0;
    Values shares;  ///< Of each choice.
    std::vector<Edge> edges;
    /// Only where the teacher really varies: how often he made each choice after each other one here, then on
    /// arriving, then in all. The second leaves out the choices that a combination accounts for.
    Matrix habit, habit_between_combinations;

    friend void fields(auto& io, Node& n) {
      io(n.count, n.shares, n.edges, n.habit, n.habit_between_combinations);
    }
  };

  static SituationGraph grow(const Lessons& lessons, const Values& scales, std::uint64_t seed);

  std::uint32_t node_of(ValueView features) const { return merge_.leaf(features); }
  const std::vector<Node>& nodes() const { return nodes_; }
  const Tree& merging() const { return merge_; }

  bool follows_combinations = false;
  bool keeps_habits = true;

  /// The choice that carries on a combination in progress, if the teacher has also made it at this node.
  std::optional<std::uint32_t> continuation(const Trail& trail, std::uint32_t node) const {
    return follows_combinations ? next_in_combination(trail, node) : std::nullopt;
  }
  /// Weights to draw a choice by; empty unless the teacher really varies at this node.
  ValueView habit(const Trail& trail, std::uint32_t node) const;
  void drop_habit(std::uint32_t node) { nodes_[node].habit = nodes_[node].habit_between_combinations = {}; }
  bool sound(std::size_t features, std::size_t choices, std::size_t lessons) const;

  friend void fields(auto& io, SituationGraph& g) {
    io(g.merge_, g.nodes_, g.combinations_, g.follows_combinations, g.keeps_habits);
  }

 private:
  /// How a run nearly always ends, given the runs before it.
  struct Combination {
    std::uint32_t next = 0;
    std::uint32_t length = 0;
    float reliability = 0;

    friend void fields(auto& io, Combination& c) { io(c.next, c.length, c.reliability); }
  };

  void find_habits(const Lessons& lessons, const std::vector<std::uint32_t>& nodes, const Values& scales);
  void find_combinations(const Lessons& lessons, const std::vector<std::uint32_t>& nodes);

  std::optional<std::uint32_t> next_in_combination(const Trail& trail, std::uint32_t node) const;

  Tree merge_;
  std::vector<Node> nodes_;
  std::map<std::uint64_t, Combination> combinations_;
};

}  // namespace understudy::learner
