#pragma once

#include <array>

#include "learner/score/rounded.hpp"

namespace understudy::learner {

/// A small network, as a game runs it. It has a slot for each kind of option. From a situation, a slot gives
/// an option's score, which may depend on the traits of the entity that it names, and an amount.
struct Network {
  static constexpr std::size_t block = 32;  ///< A layer's units are a multiple of this.
  static constexpr std::size_t most_units = 256;
  static constexpr float widest_input = 5;  ///< In standard deviations; a feature or trait is held to it.
  using Activations = std::array<float, most_units>;

  struct Layer {
    Matrix weights;  ///< A row for each input.
    Values biases;

    friend void fields(auto& io, Layer& l) { io(l.weights, l.biases); }
  };

  Values centres, scales;  ///< Of the features.
  Values trait_scales;
  Values spreads;  ///< Of the noise with which training tries each part of an amount.
  std::vector<Layer> layers;
  Matrix outputs;  ///< A row for each; a slot's are its score, a weight for each trait, then its amount.
  Values output_biases;

  /// Of two layers, with so many outputs that are all 0, and no traits or amounts.
  static Network fresh(std::size_t features, std::size_t units, std::size_t outputs, std::uint64_t seed);
  /// Sets the centres and scales from typical rows of features.
  void scale_to(const Matrix& features);
  void standardise(ValueView features, Values& inputs) const;

  std::size_t outputs_a_slot() const { return 1 + trait_scales.size() + spreads.size(); }

  void forward(ValueView features, Activations& activations) const;
  float output(const Activations& activations, std::size_t row) const;
  /// Missing traits count as 0.
  float score(const Activations& activations, std::size_t slot, ValueView traits) const;
  float amount(const Activations& activations, std::size_t slot, std::size_t part) const;

  /// Whether its sizes agree with each other and these, and all its numbers are finite.
  bool sound(std::size_t features, std::size_t slots, std::size_t traits, std::size_t amounts) const;

  friend void fields(auto& io, Network& n) {
    io(n.centres, n.scales, n.trait_scales, n.spreads, n.layers, n.outputs, n.output_biases);
  }
};

/// A network whose layers' weights are rounded to a byte.
class RoundedNetwork {
 public:
  RoundedNetwork() = default;
  explicit RoundedNetwork(Network exact);

  const Network* operator->() const { return &network_; }

  friend void fields(Writer& io, RoundedNetwork& n) { io(n.hollow_, n.weights_); }
  friend void fields(Reader& io, RoundedNetwork& n) {
    io(n.hollow_, n.weights_);
    if (n.weights_.size() == n.hollow_.layers.size()) return n.unpack();
    io.fail();
  }

 private:
  void unpack();

  Network hollow_;  ///< Without those weights.
  std::vector<Rounded<std::uint8_t>> weights_;
  Network network_;
};

}  // namespace understudy::learner
