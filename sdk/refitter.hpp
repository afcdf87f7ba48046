#pragma once

#include <optional>

#include "learner/policy.hpp"

namespace understudy {

/// Whether enough has been taught since the last fit to learn again. A teacher who is still at it is given
/// longer.
bool worth_a_refit(const Policy& policy, bool still_teaching);

/// Has a policy refitted in the background. Only `tick`, with `fixed_ticks`, ever waits for that.
class Refitter {
 public:
  /// With `fixed_ticks`, each fit is swapped in exactly that many ticks after it began, waiting if need be.
  /// Such a refit is this refitter's own, and ends with it. Any other is the policy's.
  Refitter(Policy policy, std::optional<unsigned> fixed_ticks)
      : policy_(std::move(policy)), fixed_ticks_(fixed_ticks) {}
  ~Refitter() { drop_timed(); }
  Refitter(const Refitter&) = delete;
  Refitter& operator=(const Refitter&) = delete;

  /// Call after teaching. It does what `start` and `tick` may not, on a tick that must not allocate.
  void prepare();
  /// False if the policy is already being refitted.
  bool start();
  /// Call once a tick. Reports a refit that failed.
  Status tick();
  /// Drops the refit in progress.
  void cancel();

 private:
  struct Timed;

  void drop_timed();

  Policy policy_;
  std::optional<unsigned> fixed_ticks_;
  unsigned ticks_left_ = 0;
  std::shared_ptr<Timed> timed_;
};

}  // namespace understudy
