#pragma once

#include "learner/perceive/features.hpp"
#include "neural/training/networks.hpp"
#include "neural/training/rollout.hpp"

namespace understudy::neural {

/// Words a schema's actuators as offers, with nothing learned. A button or category has an option for each
/// value; a point or target has one for resting and then others; anything else has one, with an amount.
class ActionSpace {
 public:
  /// Amounts are in standard deviations of the examples' actions.
  explicit ActionSpace(const Recording& examples);

  const Schema& schema() const { return schema_; }
  const learner::Features& layout() const { return layout_; }
  Shape shape(std::size_t actuator, std::size_t units) const;
  std::size_t most_options(std::size_t actuator) const;

  /// Leaves the offer empty if the actuator is not available.
  void offer(std::size_t actuator, ValueView situation, Offer& offer) const;
  bool has_amount(std::size_t actuator, const Offer& offer) const;
  /// Marks the value as taken. False if it was not on offer.
  bool take(std::size_t actuator, ValueView situation, ValueView value, Offer& offer) const;
  void value_of(std::size_t actuator, ValueView situation, const Offer& offer, std::span<float> value) const;

 private:
  const Actuator& actuator_at(std::size_t index) const { return layout_.schema().actuators()[index]; }
  float origin(const Actuator& actuator, ValueView situation, std::size_t part) const;

  Schema schema_;
  learner::Features layout_;
  Values centres_, spreads_;  ///< Of each value of an action.
};

/// Drives by a network for each actuator.
class NetworkDriver final : public Explorer {
 public:
  struct Model {
    ActionSpace space;
    std::vector<Network> networks;
    bool exploring = false;
  };

  explicit NetworkDriver(Model model);

  const Schema& schema() const override { return model_->space.schema(); }
  void reset(std::uint64_t seed) override { random_ = Random(seed); }
  /// Its quality is always 0: a plain network does not know when it is unsure.
  const Decision& decide(const Situation& situation) override;
  std::unique_ptr<Driver> clone() const override { return std::make_unique<NetworkDriver>(*this); }
  ValueView features() const override { return features_; }
  const Offer& offer(std::size_t actuator) const override { return offers_[actuator]; }

 private:
  std::shared_ptr<const Model> model_;
  Random random_;
  Values features_, action_;
  std::vector<std::uint32_t> order_;
  std::vector<Offer> offers_;
  Decision decision_;
};

}  // namespace understudy::neural
