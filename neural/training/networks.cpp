#include "neural/training/networks.hpp"

namespace understudy::neural {

Network fresh_network(const Shape& shape, std::uint64_t seed) {
  Network network =
      Network::fresh(shape.features, shape.units, shape.slots * (1 + shape.traits + shape.amounts), seed);
  network.trait_scales.assign(shape.traits, 1);
  network.spreads.assign(shape.amounts, shape.spread);
  return network;
}

void scale_inputs(Network& network, const Matrix& features, const Experience& offers) {
  network.scale_to(features);
  // Traits are not centred, so that an option with none stays at 0.
  const ValueView traits = offers.traits.values();
  for (std::size_t trait = 0; trait < network.trait_scales.size(); ++trait) {
    double squares = 0;
    double present = 0;
    for (std::size_t at = trait; at < traits.size(); at += network.trait_scales.size()) {
      squares += traits[at] * traits[at];
      present += traits[at] != 0 ? 1 : 0;
    }
    network.trait_scales[trait] = squares > 0 ? static_cast<float>(std::sqrt(present / squares)) : 1;
  }
}

const Offer& sole_option() {
  static const Offer offer{.options = {Offer::Option{}}};
  return offer;
}

float estimate(const Network& network, ValueView features) {
  Network::Activations activations;
  network.forward(features, activations);
  return network.score(activations, 0, {});
}

float standardise(Values& numbers) {
  const auto count = static_cast<double>(numbers.size());
  double mean = 0;
  double variance = 0;
  for (const float number : numbers) mean += number / count;
  for (const float number : numbers) variance += (number - mean) * (number - mean) / count;
  const double spread = std::sqrt(variance);
  for (float& number : numbers) number = static_cast<float>((number - mean) / (spread + 1e-12));
  return static_cast<float>(spread);
}

double train_until_overfit(Network& network, const Experience& taught, const Experience& held_out,
                           TrainOptions options) {
  constexpr int patience = 2;
  constexpr int slowings = 3;
  constexpr int most_passes = 100;
  TrainState state{network};
  double least = loaded<Trainer>().loss(network, held_out, options.method);
  for (int pass = 0, failures = 0, slowed = 0; pass < most_passes && slowed < slowings;
       ++pass, ++options.seed) {
    loaded<Trainer>().train(state, taught, options);
    const double loss = loaded<Trainer>().loss(state.network, held_out, options.method);
    failures = loss < 0.998 * least ? 0 : failures + 1;
    if (loss < least) {
      least = loss;
      network = state.network;
    }
    if (failures < patience) continue;
    state = {network};
    options.rate /= 3;
    failures = 0;
    ++slowed;
  }
  return least;
}

}  // namespace understudy::neural
