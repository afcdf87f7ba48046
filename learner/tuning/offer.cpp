#include "learner/tuning/offer.hpp"

#include "learner/portable.hpp"

namespace understudy::learner {

void Offer::clear() {
  options.clear();
  traits.clear();
  amount.clear();
  taken = 0;
}

void Offer::take(const Network& network, const Network::Activations& activations, float sway,
                 Random* random) {
  const std::size_t count = network.trait_scales.size();
  float best = -std::numeric_limits<float>::infinity();
  taken = 0;
  for (std::size_t at = 0; at < options.size() && options.size() > 1; ++at) {
    const ValueView own = ValueView(traits).subspan(at * count, count);
    float worth = options[at].preference + sway * network.score(activations, options[at].slot, own);
    // The greatest after Gumbel's noise is a draw by the odds.
    if (random != nullptr)
      worth -= portable::log(-portable::log(static_cast<float>(random->uniform(0, 0.999999))));
    if (worth > best) {
      best = worth;
      taken = at;
    }
  }
}

void Offer::measure(const Network& network, const Network::Activations& activations, float sway,
                    Random* random) {
  amount.resize(network.spreads.size());
  for (std::size_t part = 0; part < amount.size(); ++part) {
    amount[part] = sway * network.amount(activations, options[taken].slot, part);
    if (random != nullptr) amount[part] += network.spreads[part] * static_cast<float>(random->normal());
  }
}

}  // namespace understudy::learner
