#include "sdk/refitter.hpp"

#include <algorithm>
#include <utility>

#include "core/background.hpp"

namespace understudy {

bool worth_a_refit(const Policy& policy, bool still_teaching) {
  // Fresh samples are searched one by one, and generalise less than fitted ones, so they are not left to pile
  // up.
  constexpr std::size_t most = 300;
  constexpr std::size_t fewest = 20;
  return policy.fresh_count() >=
         (still_teaching ? std::clamp(policy.sample_count() / 4, fewest, most) : fewest);
}

struct Refitter::Timed {
  explicit Timed(const Policy& of) : policy(of), refit(of.begin_refit(background_options().max_samples)) {}

  void compute() {
    try {
      computed = refit.compute({.threads = 1});
      policy.catch_up(refit);
    } catch (const std::bad_alloc&) {
      computed = Error{"out of memory", ErrorCode::system};
    }
  }

  Policy policy;
  Policy::Refit refit;
  Status computed;
  BackgroundJob job{[this] { compute(); }, true};
};

void Refitter::prepare() {
  if (!fixed_ticks_) return policy_.background_refit().prepare();
  // A little on each tick, so that the swap has nothing left to do.
  if (timed_ && !timed_->job.pending()) policy_.catch_up(timed_->refit);
}

bool Refitter::start() {
  if (!fixed_ticks_) return policy_.background_refit().request();
  if (timed_ || !policy_.claim_refit()) return false;
  ticks_left_ = *fixed_ticks_;
  timed_ = std::make_shared<Timed>(policy_);
  timed_->job.prepare();
  return timed_->job.request();
}

Status Refitter::tick() {
  if (!fixed_ticks_) return policy_.background_failure();
  if (!timed_ || ticks_left_-- > 0) return {};
  timed_->job.finish();
  Status computed = timed_->computed;
  if (computed) policy_.adopt(timed_->refit);
  drop_timed();
  return computed;
}

void Refitter::cancel() {
  fixed_ticks_ ? drop_timed() : policy_.background_refit().cancel();
}

void Refitter::drop_timed() {
  if (!timed_) return;
  timed_->job.cancel();
  policy_.release_refit();
  free_in_background(std::move(timed_));
}

}  // namespace understudy
