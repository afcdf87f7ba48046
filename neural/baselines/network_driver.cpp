#include "neural/baselines/network_driver.hpp"

#include "learner/tuning/tuning.hpp"
#include "neural/baselines.hpp"

namespace understudy::neural {
namespace {

constexpr std::size_t most_targets = 16;  ///< The nearest.

std::size_t slots_of(const Actuator& actuator) {
  if (actuator.kind == Kind::category) return actuator.categories.size();
  return actuator.scalar() || actuator.kind == Kind::vector ? 1 : 2;
}

}  // namespace

ActionSpace::ActionSpace(const Recording& examples)
    : schema_(examples.schema),
      layout_(with_every_list_seen(examples)),
      centres_(examples.schema.action_size()),
      spreads_(centres_.size(), 1) {
  for (const Actuator& actuator : examples.schema.actuators()) {
    for (std::size_t part = 0; part < learner::amounts_of(actuator); ++part) {
      Values seen;
      double sum = 0;
      for (const Episode& episode : examples.episodes) {
        for (const Sample& sample : episode.samples) {
          const float value = actuator.in(sample.action)[part] - origin(actuator, sample.situation, part);
          if (!std::isnan(value)) sum += seen.emplace_back(value);
        }
      }
      if (seen.empty()) continue;
      centres_[actuator.offset + part] = static_cast<float>(sum / static_cast<double>(seen.size()));
      spreads_[actuator.offset + part] = std::max(standardise(seen), 1e-6F);
    }
  }
}

float ActionSpace::origin(const Actuator& actuator, ValueView situation, std::size_t part) const {
  const ValueView place = layout_.origin(situation);
  return actuator.kind == Kind::point && part < place.size() && !std::isnan(place[part]) ? place[part] : 0;
}

Shape ActionSpace::shape(std::size_t actuator, std::size_t units) const {
  const Actuator& own = actuator_at(actuator);
  return {layout_.size(), units, slots_of(own),
          own.kind == Kind::target ? learner::traits_of(layout_, own) : 0, learner::amounts_of(own)};
}

std::size_t ActionSpace::most_options(std::size_t actuator) const {
  return actuator_at(actuator).kind == Kind::target ? 1 + most_targets : slots_of(actuator_at(actuator));
}

void ActionSpace::offer(std::size_t actuator, ValueView situation, Offer& offer) const {
  const Actuator& own = actuator_at(actuator);
  const Schema& schema = layout_.schema();
  offer.clear();
  if (!schema.available(own, situation)) return;
  if (own.kind != Kind::target) {
    for (std::uint32_t slot = 0; slot < slots_of(own); ++slot) offer.options.push_back({slot});
    return;
  }
  const Sensor& list = *schema.sensor(own.list);
  offer.options.emplace_back();
  offer.traits.resize(layout_.entity_size(list));
  std::vector<std::uint32_t> order;
  layout_.rank(list, situation, order);
  for (const std::uint32_t entity : std::span(order).first(std::min(order.size(), most_targets))) {
    offer.options.push_back({1, 0, entity});
    layout_.append_entity(list, schema.rows(list, situation)[entity], situation, offer.traits);
  }
}

bool ActionSpace::has_amount(std::size_t actuator, const Offer& offer) const {
  return !actuator_at(actuator).discrete() && offer.taken + 1 == offer.options.size();
}

bool ActionSpace::take(std::size_t actuator, ValueView situation, ValueView value, Offer& offer) const {
  const Actuator& own = actuator_at(actuator);
  if (own.kind == Kind::target && value[0] != no_target) {
    offer.taken = std::ranges::find(offer.options.begin() + 1, offer.options.end(), value[0],
                                    &Offer::Option::candidate) -
                  offer.options.begin();
  } else if (own.discrete()) {
    offer.taken = static_cast<std::size_t>(std::max(value[0], 0.0F));
  } else if (!std::isnan(value[0])) {
    offer.taken = offer.options.size() - 1;
    for (std::size_t part = 0; part < value.size(); ++part) {
      const std::size_t at = own.offset + part;
      offer.amount.push_back((value[part] - origin(own, situation, part) - centres_[at]) / spreads_[at]);
    }
  }
  return offer.taken < offer.options.size();
}

void ActionSpace::value_of(std::size_t actuator, ValueView situation, const Offer& offer,
                           std::span<float> value) const {
  const Actuator& own = actuator_at(actuator);
  std::ranges::fill(value, absent);
  if (own.kind == Kind::target) {
    value[0] = offer.taken == 0 ? no_target : static_cast<float>(offer.options[offer.taken].candidate);
  } else if (own.discrete()) {
    value[0] = static_cast<float>(offer.taken);
  }
  for (std::size_t part = 0; part < offer.amount.size(); ++part) {
    const std::size_t at = own.offset + part;
    value[part] = origin(own, situation, part) + centres_[at] + spreads_[at] * offer.amount[part];
  }
}

NetworkDriver::NetworkDriver(Model model)
    : model_(std::make_shared<const Model>(std::move(model))),
      offers_(model_->networks.size()),
      decision_{Action(schema())} {}

const Decision& NetworkDriver::decide(const Situation& situation) {
  decision_.action.clear();
  decision_.status = situation.schema() == schema()
                         ? situation.check()
                         : Error{"the network was trained with other sensors or actuators"};
  if (!decision_.status) return decision_;
  const ActionSpace& space = model_->space;
  Random* const random = model_->exploring ? &random_ : nullptr;
  space.layout().extract_plain(situation.values(), features_, order_);
  action_ = decision_.action.values();
  for (std::size_t index = 0; index < offers_.size(); ++index) {
    Offer& offer = offers_[index];
    space.offer(index, situation.values(), offer);
    if (offer.options.empty()) continue;
    const Network& network = model_->networks[index];
    Network::Activations activations;
    network.forward(features_, activations);
    offer.take(network, activations, 1, random);
    if (space.has_amount(index, offer)) offer.measure(network, activations, 1, random);
    const Actuator& actuator = schema().actuators()[index];
    space.value_of(index, situation.values(), offer,
                   std::span(action_).subspan(actuator.offset, actuator.size));
  }
  decision_.action.assign(action_);
  return decision_;
}

}  // namespace understudy::neural

namespace understudy {

Schema with_every_list_seen(const Recording& recording) {
  constexpr std::size_t most = 16;
  SchemaSpec spec = recording.schema.spec();
  for (Sensor& list : spec.sensors) {
    if (list.kind != Kind::entities || list.nearest > 0) continue;
    std::size_t longest = recording.episodes.empty() ? most : 0;
    for (const Episode& episode : recording.episodes) {
      for (const Sample& sample : episode.samples)
        longest = std::max(longest, recording.schema.rows(list, sample.situation).size());
    }
    list.nearest = static_cast<std::uint32_t>(std::min(longest, most));
  }
  // Very wide entities may make more features than a schema can have.
  const Result<Schema> wider = Schema::make(std::move(spec));
  return wider ? *wider : recording.schema;
}

}  // namespace understudy
