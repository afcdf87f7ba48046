#pragma once

#include "core/mirror.hpp"
#include "learner/move/attention.hpp"

namespace understudy::learner {

/// How to move as the teacher did, for an actuator that moves a position. See practice.hpp for how it is
/// learned.
struct Movement {
  /// Networks that are trained apart make different errors, so he does the mean of what they would.
  static constexpr std::size_t most_networks = 2;

  /// What one agent keeps from one decision to the next.
  struct Run {
    std::uint64_t luck = 0;  ///< Picks his plan. Agents with the same luck have the same one.
    float steps = 0;         ///< Since his first decision, in the teacher's samples.
    float beats = 0;         ///< That his memory has taken in.
    /// For each network, his own and then his mirror image's.
    std::array<std::array<float, 2 * Attention::memory_size>, most_networks> memories{};
  };
  struct Scratch {
    Attention::Pass pass;
    Values reflected, action;
  };

  Sight sight;
  Values weights;       ///< Of each network in turn.
  float beat = 1;       ///< The teacher's samples in one step of a roll-out.
  float strongest = 0;  ///< Of the teacher's pushes.
  /// Each holds what set one recorded scene apart from the rest, such as the coverage that a defence played.
  /// With a mirror, the plan of the scene's reflection follows in the same row. Each network has the same
  /// scenes, in rows of its own.
  Matrix plans;
  Values misses;  ///< The mean distance from the teacher after each beat, on held-out episodes.
  Attention attention;
  /// He then does the mean of what he would do, and of what his mirror image would.
  std::optional<Mirror> mirror;

  bool empty() const { return weights.empty(); }
  std::size_t networks() const { return weights.size() / attention.weight_count(); }
  float mean_miss() const;
  /// Completes one that was read from a file. False if it makes no sense.
  bool restore(const Schema& schema);
  void make_room(const Schema& schema, Scratch& scratch) const;

  /// Appends one mover's inputs, but for his memory, and with no plan.
  void see(const Schema& schema, ValueView situation, const Triple& stretch, Attention::Pass& pass) const;
  /// From a row of outputs. It is never stronger than the teacher's.
  Triple push_of(const float* outputs) const;
  /// Likewise: his miss, as a share of the usual one.
  static float doubt_of(const float* outputs);

  /// Sets the action, and returns the expected miss. Unless it `draws`, it follows no plan, which is
  /// likeliest.
  float decide(const Schema& schema, ValueView situation, float steps, bool draws, Run& run, Scratch& scratch,
               std::span<float> action) const;

  friend void fields(auto& io, Movement& m) {
    io(m.sight, m.weights, m.beat, m.strongest, m.plans, m.misses);
  }
};

}  // namespace understudy::learner
