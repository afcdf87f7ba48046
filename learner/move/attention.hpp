#pragma once

#include "learner/move/sight.hpp"

namespace understudy::learner {

/// The network that steers a mover. From his own row and his memory he attends to each entity, with several
/// heads, and from all that gives a push and a new memory. It only says where its weights lie.
class Attention {
 public:
  static constexpr std::size_t memory_size = 32;
  /// The places in a row of `Pass::outputs`: a push on each axis, then how far he may have strayed.
  static constexpr std::size_t push = 2 * memory_size;
  static constexpr std::size_t doubt = push + 3;
  static constexpr std::size_t output_size = 3 * memory_size;

  /// One step of some movers, with a row for each, or for each entity of each.
  struct Pass {
    Values own, memory, entities;  ///< The inputs.
    Rows ends;                     ///< Of each mover's entities.
    Values state, prompts, seen, offers, shares, gathered, thought, outputs;
  };

  Attention() = default;
  explicit Attention(const Sight& sight);

  std::size_t weight_count() const { return layers_.back().end(); }
  void initialise(std::uint64_t seed, float* weights) const;
  /// So that `forward` allocates nothing for these movers, with so many entities each.
  void make_room(std::size_t movers, std::size_t entities, Pass& pass) const;

  void forward(const float* weights, Pass& pass) const;
  /// What a mover remembers after the pass.
  static void remember(const Pass& pass, std::size_t mover, float* memory);

  /// Lays each layer out for `backward`.
  void transpose(const float* weights, float* transposed) const;
  /// `slopes` comes with the gradient at the pushes and doubts in its `outputs`, and at the new memories in
  /// its `memory`. It is left with those at the inputs, and the weights' are added to `gradient`.
  void backward(const float* transposed, const Pass& pass, Pass& slopes, float* gradient) const;

 private:
  static constexpr std::size_t head_size = 8;  ///< A score, then what the entity offers that head.

  /// A row of weights for each input, then the biases.
  struct Layer {
    std::size_t first = 0, inputs = 0, units = 0;

    std::size_t biases() const { return first + inputs * units; }
    std::size_t end() const { return biases() + units; }
    /// Adds to `sums`, which starts from 0 if it is empty.
    void apply(const float* weights, const Values& input, Values& sums) const;
    /// Likewise adds to `earlier`.
    void trace(const float* transposed, const Values& input, const Values& slopes, float* gradient,
               Values& earlier) const;
  };
  enum Name : std::uint8_t { own, memory, prompt, entity, offer, state, gathered, output };

  void attend(Pass& pass) const;
  void trace_attending(const Pass& pass, Pass& slopes) const;

  std::array<Layer, 8> layers_{};
};

}  // namespace understudy::learner
