// Every sum is taken in a fixed order, so that vector instructions change no result.
#include "learner/score/network.hpp"

#include <utility>

#include <Eigen/Core>

#include "core/random.hpp"
#include "learner/score/dense.hpp"

namespace understudy::learner {
namespace {

using Quad = Eigen::Array4f;

float held(float input) {
  return std::min(std::max(input, -Network::widest_input), Network::widest_input);
}

bool finite(ValueView values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

}  // namespace

Network Network::fresh(std::size_t features, std::size_t units, std::size_t outputs, std::uint64_t seed) {
  Network network{.centres = Values(features),
                  .scales = Values(features, 1),
                  .outputs = Matrix(outputs, units),
                  .output_biases = Values(outputs)};
  Random random(seed);
  for (const std::size_t inputs : {features, units}) {
    // He's initialisation, which keeps the units' size from layer to layer.
    for (float& weight :
         network.layers.emplace_back(Layer{Matrix(inputs, units), Values(units)}).weights.values())
      weight = static_cast<float>(random.normal() * std::sqrt(2 / static_cast<double>(inputs)));
  }
  return network;
}

void Network::scale_to(const Matrix& features) {
  const Values deviations = spreads_of(features);
  for (std::size_t column = 0; column < deviations.size(); ++column) {
    double sum = 0;
    for (std::size_t row = 0; row < features.rows(); ++row) sum += features[row][column];
    centres[column] = static_cast<float>(sum / static_cast<double>(features.rows()));
    scales[column] = deviations[column] > 1e-6F ? 1 / deviations[column] : 1;
  }
}

void Network::standardise(ValueView features, Values& inputs) const {
  inputs.resize(centres.size());
  for (std::size_t at = 0; at < inputs.size(); ++at)
    inputs[at] = held((features[at] - centres[at]) * scales[at]);
}

void Network::forward(ValueView features, Activations& activations) const {
  static_assert(most_units == longest_row);
  Activations inputs;
  for (const Layer& layer : layers) {
    const std::size_t total = layer.weights.rows();
    const bool first_layer = &layer == layers.data();
    if (!first_layer) std::copy_n(activations.begin(), total, inputs.begin());
    std::ranges::copy(layer.biases, activations.begin());
    for (std::size_t first = 0; first < total; first += inputs.size()) {
      const std::size_t count = std::min(inputs.size(), total - first);
      for (std::size_t at = 0; at < (first_layer ? count : 0); ++at)
        inputs[at] = held((features[first + at] - centres[first + at]) * scales[first + at]);
      add_product(std::span(inputs).first(count), layer.weights[first].data(), layer.biases.size(),
                  activations.data());
    }
    for (float& unit : std::span(activations).first(layer.biases.size())) unit = std::max(unit, 0.0F);
  }
}

float Network::output(const Activations& activations, std::size_t row) const {
  const ValueView weights = outputs[row];
  Quad sums = Quad::Zero();
  for (std::size_t at = 0; at < weights.size(); at += 4)
    sums += Quad::Map(&weights[at]) * Quad::Map(&activations[at]);
  return output_biases[row] + (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

float Network::score(const Activations& activations, std::size_t slot, ValueView traits) const {
  const std::size_t first = slot * outputs_a_slot();
  float sum = output(activations, first);
  for (std::size_t at = 0; at < traits.size(); ++at) {
    if (traits[at] != 0) sum += output(activations, first + 1 + at) * held(traits[at] * trait_scales[at]);
  }
  return sum;
}

float Network::amount(const Activations& activations, std::size_t slot, std::size_t part) const {
  return output(activations, slot * outputs_a_slot() + 1 + trait_scales.size() + part);
}

bool Network::sound(std::size_t features, std::size_t slots, std::size_t traits, std::size_t amounts) const {
  std::size_t inputs = features;
  for (const Layer& layer : layers) {
    const std::size_t units = layer.biases.size();
    if (units == 0 || units % block != 0 || units > most_units || layer.weights.columns() != units ||
        layer.weights.rows() != inputs || !finite(layer.weights.values()) || !finite(layer.biases))
      return false;
    inputs = units;
  }
  const auto holds = [](const Values& values, std::size_t count) {
    return values.size() == count && finite(values);
  };
  return !layers.empty() && holds(centres, features) && holds(scales, features) &&
         holds(trait_scales, traits) && holds(spreads, amounts) &&
         holds(output_biases, slots * outputs_a_slot()) && outputs.columns() == inputs &&
         outputs.rows() == output_biases.size() && finite(outputs.values());
}

RoundedNetwork::RoundedNetwork(Network exact) : hollow_(std::move(exact)) {
  for (Network::Layer& layer : hollow_.layers) weights_.emplace_back(std::exchange(layer.weights, {}));
  unpack();
}

void RoundedNetwork::unpack() {
  network_ = hollow_;
  for (std::size_t at = 0; at < weights_.size(); ++at) network_.layers[at].weights = weights_[at].matrix();
}

}  // namespace understudy::learner
