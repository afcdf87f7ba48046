#pragma once

#include "core/driver.hpp"
#include "learner/decider.hpp"
#include "learner/policy.hpp"

namespace understudy {

/// Drives one agent by a policy. Deciding locks nothing, and allocates only on a copy's first decision.
class Performer final : public Driver {
 public:
  struct Options {
    std::uint64_t seed = 0;
    bool likeliest = false;  ///< Even where the teacher really varies, take what he did most.
  };

  Performer(Policy policy, const Options& options);
  explicit Performer(Policy policy) : Performer(std::move(policy), {}) {}

  const Schema& schema() const override { return policy_.schema(); }
  void reset(std::uint64_t seed) override { decider_.reset(seed); }
  const Decision& decide(const Situation& situation) override {
    return decide(situation, policy_.check(situation));
  }
  Status set_difficulty(float difficulty) override;
  float difficulty() const { return decider_.dial.difficulty; }
  std::unique_ptr<Driver> clone() const override { return std::make_unique<Performer>(*this); }

  const Policy& policy() const { return policy_; }

 private:
  friend class Agent;  // Which checks the situation on every tick, and not only when it decides.
  const Decision& decide(const Situation& situation, Status checked);

  Policy policy_;
  learner::Decider decider_;
  Decision decision_;

  friend void state(auto& io, Performer& performer) { state(io, performer.decider_); }
};

}  // namespace understudy
