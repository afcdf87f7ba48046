#pragma once

#include <optional>

#include "learner/policy.hpp"
#include "sdk/worker.hpp"

namespace understudy {

/// Whether enough has been taught since the last fit to learn again. A teacher who is still at it is given
/// longer.
bool worth_a_refit(const Policy& policy, bool still_teaching);

/// Refits a policy off the game thread.
class Refitter {
 public:
  /// With `fixed_ticks`, each fit is swapped in exactly that many ticks after it began, waiting if need be.
  Refitter(Policy policy, std::optional<unsigned> fixed_ticks)
      : policy_(std::move(policy)), fixed_ticks_(fixed_ticks) {}
  ~Refitter();
  Refitter(const Refitter&) = delete;
  Refitter& operator=(const Refitter&) = delete;

  /// Makes its threads ahead of `start`, which may come on a tick that must not allocate.
  void prepare();
  /// False if the policy is already being refitted.
  bool start();
  /// Call once a tick. Reports a refit that failed.
  Status tick();
  /// Waits for the refit in progress.
  Status wait();

 private:
  void compute();

  Policy policy_;
  std::optional<unsigned> fixed_ticks_;
  unsigned ticks_left_ = 0;
  bool started_ = false;
  Policy::Refit refit_, spent_;
  Status computed_;
  Worker fitter_{[this] { compute(); }};
  Worker cleaner_{[this] { spent_ = {}; }};
};

}  // namespace understudy
