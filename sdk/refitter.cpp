#include "sdk/refitter.hpp"

#include <algorithm>
#include <utility>

namespace understudy {

bool worth_a_refit(const Policy& policy, bool still_teaching) {
  // Fresh samples are searched one by one, and generalise less than fitted ones, so they are not left to pile
  // up.
  constexpr std::size_t most = 300;
  constexpr std::size_t fewest = 20;
  return policy.fresh_count() >=
         (still_teaching ? std::clamp(policy.sample_count() / 4, fewest, most) : fewest);
}

Refitter::~Refitter() {
  static_cast<void>(wait());
}

void Refitter::prepare() {
  fitter_.hire();
  if (fixed_ticks_) cleaner_.hire();
}

bool Refitter::start() {
  if (started_ || !policy_.claim_refit()) return false;
  started_ = true;
  ticks_left_ = fixed_ticks_.value_or(0);
  if (fixed_ticks_) refit_ = policy_.begin_refit();
  fitter_.start();
  return true;
}

void Refitter::compute() {
  const unsigned all_but_the_games = std::max(std::thread::hardware_concurrency(), 2U) - 1;
  try {
    if (!fixed_ticks_) refit_ = policy_.begin_refit();
    computed_ = refit_.compute({.threads = all_but_the_games});
    if (fixed_ticks_) return;
    policy_.adopt(refit_);
    refit_ = {};
  } catch (const std::exception& failure) {
    computed_ = Error{std::string("learning failed: ") + failure.what()};
    // With no fit in it, this only gives up the claim.
    if (Policy::Refit failed; !fixed_ticks_) policy_.adopt(failed);
  }
}

Status Refitter::tick() {
  if (!started_) return {};
  const bool due = fixed_ticks_ ? ticks_left_-- == 0 : !fitter_.busy();
  return due ? wait() : Status{};
}

Status Refitter::wait() {
  if (!std::exchange(started_, false)) return {};
  fitter_.wait();
  if (fixed_ticks_) {
    policy_.adopt(refit_);
    cleaner_.wait();
    std::swap(spent_, refit_);
    cleaner_.start();
  }
  return std::exchange(computed_, {});
}

}  // namespace understudy
