#pragma once

#include <future>
#include <optional>

#include "learner/policy.hpp"

namespace understudy {

/// Refits a policy off the game thread.
class Refitter {
 public:
  /// With `fixed_ticks`, each fit is swapped in exactly that many ticks after it began, waiting if need be.
  Refitter(Policy policy, std::optional<unsigned> fixed_ticks)
      : policy_(std::move(policy)), fixed_ticks_(fixed_ticks) {}
  ~Refitter();
  Refitter(const Refitter&) = delete;
  Refitter& operator=(const Refitter&) = delete;

  /// False if the policy is already being refitted.
  bool start();
  /// Call once a tick. Reports a refit that failed.
  Status tick();
  /// Waits for the refit in progress.
  Status wait();

 private:
  Policy policy_;
  std::optional<unsigned> fixed_ticks_;
  unsigned ticks_left_ = 0;
  std::optional<Policy::Refit> refit_;
  std::future<Status> work_;
  std::future<void> cleaning_;
};

}  // namespace understudy
