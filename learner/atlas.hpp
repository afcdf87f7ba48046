#pragma once

#include "learner/inspect.hpp"

// A policy's situation graphs and generalization trees as plain data, in the words of its schema.
namespace understudy {

class Atlas {
 public:
  /// Such as "ball_distance" and "≤ 3.1".
  struct Condition {
    std::string subject;
    std::string test;
  };

  struct ActionShare {
    std::string action;  ///< Such as "to ball".
    float share = 0;
  };

  /// Merged situations. Counts of samples include mirror images.
  struct Node {
    std::vector<Condition> conditions;  ///< The broadest first.
    std::size_t samples = 0;
    std::size_t visits = 0;
    float quality = 0;        ///< The mean for this actuator, on its own samples, which flatters a little.
    float contradiction = 0;  ///< How often the teacher acted otherwise in practically the same situation.
    bool dead_end = false;    ///< The teaching never went on from here, although the game had not ended.
    std::vector<ActionShare> actions;  ///< The commonest first.
    Moment typical;                    ///< If it is mirrored, its sample is already the mirror image.

    bool contradictory() const { return contradiction >= 0.25F; }
  };

  /// An action, and the node of the next decision, which is often the same one.
  struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string action;
    std::size_t count = 0;
  };

  /// The graph at one zoom level.
  struct Level {
    std::vector<Node> nodes;
    std::vector<Edge> edges;  ///< The commonest first.
    /// Good and Turing's estimate of the chance that the teacher's next move between nodes is one already
    /// seen.
    float coverage = 0;
    std::vector<std::size_t> merges;  ///< For each node of the finest level, the one here that holds it.
  };

  /// Of the generalization tree.
  struct Cell {
    struct Measure {
      std::string feature;
      float close = 0;  ///< Situations that differ by less than this, and in nothing else, are close.
    };

    std::vector<Condition> conditions;  ///< Within its parent.
    std::size_t samples = 0;
    std::vector<Measure> metric;  ///< What matters most here comes first.
    std::vector<std::size_t> children;
  };

  /// For one actuator. It has no levels and no cells if that was never taught.
  struct Graph {
    std::string actuator;
    std::vector<Level> levels;  ///< From coarse to the policy's own graph.
    std::vector<Cell> cells;    ///< The root first.
  };

  /// Of the policy's present fit. It takes about a second, and does not hold up those who use the policy.
  explicit Atlas(const Policy& policy, const Progress& progress = {});

  const Schema& schema() const;
  const std::vector<Graph>& graphs() const { return graphs_; }
  /// False once the policy has been fitted anew.
  bool describes(const Policy& policy) const;

  /// The node that a checked situation falls in, unless the actuator is not available in it. It is quick.
  std::optional<std::size_t> node_of(ValueView situation, std::size_t graph, std::size_t level) const;

 private:
  struct Finder;

  std::vector<Graph> graphs_;
  std::shared_ptr<const Finder> finder_;
};

/// "ball_distance ≤ 3.1 and control is us", or "any situation".
std::string text_of(const std::vector<Atlas::Condition>& conditions);

/// How a policy that is learned from four fifths of the teaching does on the other fifth.
struct Trial {
  /// Decisions of about the same quality.
  struct Bin {
    float quality = 0;
    float agreement = 0;  ///< With the teacher. It equals the quality if that is well calibrated.
    std::size_t decisions = 0;
  };
  struct Curve {
    Bin all;
    std::vector<Bin> bins;  ///< By rising quality.
  };

  float familiar = 0;  ///< The share of situations in which every sensor was within the teaching.
  Curve whole;         ///< All the actuators together.
  std::vector<Curve> actuators;
};

/// It takes about as long as learning does. Fails if there is too little teaching to spare a fifth.
Result<Trial> hold_trial(const Policy& policy, const Effort& effort = {});

}  // namespace understudy
