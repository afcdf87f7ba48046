#include "sdk/performer.hpp"

#include "learner/choose/decider.hpp"

namespace understudy {

Performer::Performer(Policy policy, const Options& options)
    : policy_(std::move(policy)),
      decider_(std::make_unique<learner::Decider>()),
      decision_{Action(schema())} {
  decider_->likeliest = options.likeliest;
  decider_->dial.tuning = policy_.tuning().get();
  decider_->prepare(policy_.read().fit.main());
  reset(options.seed);
}

Performer::Performer(const Performer& other) = default;
Performer::Performer(Performer&& other) noexcept = default;
Performer& Performer::operator=(const Performer& other) = default;
Performer& Performer::operator=(Performer&& other) noexcept = default;
Performer::~Performer() = default;

void Performer::reset(std::uint64_t seed) {
  decider_->reset(seed);
}

Status Performer::set_difficulty(float difficulty) {
  Status offered = Policy::check_difficulty(difficulty);
  if (offered) decider_->dial.difficulty = difficulty;
  return offered;
}

float Performer::difficulty() const {
  return decider_->dial.difficulty;
}

Result<Explanation> Performer::explain(const Situation& situation) const {
  return learner::explain(policy_, situation, decider_->rewound());
}

const Decision& Performer::decide(const Situation& situation, Status checked, float steps) {
  decision_.status = std::move(checked);
  if (!decision_.status) {
    decision_.action.clear();
    decision_.quality = 0;
    decision_.miss = absent;
    return decision_;
  }
  const Policy::Reading now = policy_.read();
  decision_.quality = decider_->decide(now.fit, now.tail, situation.values(), steps);
  decision_.action.assign(decider_->action());
  decision_.miss = decider_->miss();
  return decision_;
}

}  // namespace understudy
