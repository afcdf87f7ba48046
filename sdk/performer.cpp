#include "sdk/performer.hpp"

namespace understudy {

Performer::Performer(Policy policy, const Options& options)
    : policy_(std::move(policy)), decision_{Action(schema())} {
  decider_.likeliest = options.likeliest;
  decider_.dial.tuning = policy_.tuning().get();
  decider_.prepare(policy_.read().fit);
  reset(options.seed);
}

Status Performer::set_difficulty(float difficulty) {
  Status offered = policy_.check_difficulty(difficulty);
  if (offered) decider_.dial.difficulty = difficulty;
  return offered;
}

const Decision& Performer::decide(const Situation& situation, Status checked) {
  decision_.status = std::move(checked);
  if (!decision_.status) {
    decision_.action.clear();
    decision_.quality = 0;
    return decision_;
  }
  const Policy::Reading now = policy_.read();
  decision_.quality = decider_.decide(now.fit, now.tail, situation.values());
  decision_.action.assign(decider_.action());
  return decision_;
}

}  // namespace understudy
