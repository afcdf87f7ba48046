#include "sdk/refitter.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace understudy {

Refitter::~Refitter() {
  static_cast<void>(wait());
}

bool Refitter::start() {
  if (work_.valid() || !policy_.claim_refit()) return false;
  refit_ = policy_.begin_refit();
  ticks_left_ = fixed_ticks_.value_or(0);
  // If the system has no thread to give, the work is put off until `wait`.
  work_ = std::async(std::launch::async | std::launch::deferred, [this] {
    const unsigned all_but_the_games = std::max(std::thread::hardware_concurrency(), 2U) - 1;
    Status computed = refit_->compute({.threads = all_but_the_games});
    if (!fixed_ticks_) {
      policy_.adopt(*refit_);
      refit_.reset();
    }
    return computed;
  });
  return true;
}

Status Refitter::tick() {
  if (!work_.valid()) return {};
  const bool due = fixed_ticks_ ? ticks_left_-- == 0
                                : work_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
  return due ? wait() : Status{};
}

Status Refitter::wait() {
  if (!work_.valid()) return {};
  Status computed = work_.get();
  if (refit_) {
    policy_.adopt(*refit_);
    cleaning_ = std::async(std::launch::async | std::launch::deferred,
                           [old = std::exchange(refit_, std::nullopt)]() mutable { old.reset(); });
  }
  return computed;
}

}  // namespace understudy
