#include "studies/ablation.hpp"

#include "common/refusal.hpp"
#include "neural/baselines.hpp"

namespace understudy {
namespace {

class UnderSchema final : public Driver {
 public:
  UnderSchema(const Schema& schema, Cloned<Driver> driver)
      : driver_(std::move(driver)), seen_(driver_->schema()), decision_{Action(schema)} {}

  const Schema& schema() const override { return decision_.action.schema(); }
  void reset(std::uint64_t seed) override { driver_->reset(seed); }
  std::unique_ptr<Driver> clone() const override { return std::make_unique<UnderSchema>(*this); }

  const Decision& decide(const Situation& situation) override {
    seen_.assign(situation.values());
    const Decision& decided = driver_->decide(seen_);
    decision_.action.assign(decided.action.values());
    decision_.quality = decided.quality;
    decision_.status = decided.status;
    return decision_;
  }

 private:
  Cloned<Driver> driver_;
  Situation seen_;
  Decision decision_;
};

}  // namespace

Policy learn_ablated(Recording recording, const LearnOptions& options) {
  if (!options.anchors) recording.schema = with_every_list_seen(recording);
  return must(Policy::learn(std::move(recording), options, {.threads = 1}));
}

Cloned<Driver> under_schema(const Schema& schema, Cloned<Driver> driver) {
  if (driver->schema() == schema) return driver;
  return std::make_unique<UnderSchema>(schema, std::move(driver));
}

}  // namespace understudy
