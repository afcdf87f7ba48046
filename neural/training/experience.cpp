#include "neural/training/experience.hpp"

namespace understudy::neural {
namespace {

void append_padded(Matrix& matrix, ValueView start, float padding) {
  matrix.append(start);
  for (std::size_t at = start.size(); at < matrix.columns(); ++at) matrix.append({&padding, 1});
}

}  // namespace

Experience::Experience(const Network& network, std::size_t most_options)
    : features(0, network.centres.size()),
      preferences(0, most_options),
      traits(0, most_options * network.trait_scales.size()),
      amounts(0, network.spreads.size()) {}

void Experience::add(ValueView situation_features, const Offer& offer, float target) {
  features.append(situation_features);
  for (std::size_t at = 0; at < preferences.columns(); ++at) {
    const Offer::Option option = at < offer.options.size() ? offer.options[at] : Offer::Option{0, unoffered};
    preferences.append({&option.preference, 1});
    slots.push_back(option.slot);
  }
  append_padded(traits, offer.traits, 0);
  taken.push_back(static_cast<std::int64_t>(offer.taken));
  append_padded(amounts, offer.amount, absent);
  targets.push_back(target);
}

void Experience::append(const Experience& more) {
  for (const auto part :
       {&Experience::features, &Experience::preferences, &Experience::traits, &Experience::amounts})
    (this->*part).append((more.*part).values());
  slots.insert(slots.end(), more.slots.begin(), more.slots.end());
  taken.insert(taken.end(), more.taken.begin(), more.taken.end());
  targets.insert(targets.end(), more.targets.begin(), more.targets.end());
}

}  // namespace understudy::neural
