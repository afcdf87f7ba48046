#pragma once

#include "core/cloned.hpp"
#include "core/driver.hpp"
#include "learner/inspect.hpp"

namespace understudy {

namespace learner {
class Decider;
}

/// Drives one agent by a policy. It remembers the recent past, so ask it about one episode's situations in
/// order, as often as the teacher was sampled. Deciding locks nothing, and allocates only on a copy's first
/// decision.
class Performer final : public Driver {
 public:
  struct Options {
    std::uint64_t seed = 0;
    bool likeliest = false;  ///< Even where the teacher really varies, take what he did most.
  };

  Performer(Policy policy, const Options& options);
  explicit Performer(Policy policy) : Performer(std::move(policy), {}) {}
  Performer(const Performer& other);
  Performer(Performer&& other) noexcept;
  Performer& operator=(const Performer& other);
  Performer& operator=(Performer&& other) noexcept;
  ~Performer() override;

  const Schema& schema() const override { return policy_.schema(); }
  void reset(std::uint64_t seed) override;
  const Decision& decide(const Situation& situation) override {
    return decide(situation, policy_.check(situation), 1);
  }
  Status set_difficulty(float difficulty) override;
  float difficulty() const;
  std::unique_ptr<Driver> clone() const override { return std::make_unique<Performer>(*this); }

  /// Why it made its latest decision, given that decision's situation. It is not meant for every frame.
  Result<Explanation> explain(const Situation& situation) const;
  const Policy& policy() const { return policy_; }

 private:
  friend class Agent;  // Which checks the situation on every tick, and not only when it decides.
  /// `steps` is the time since the last decision, in the teacher's samples.
  const Decision& decide(const Situation& situation, Status checked, float steps);

  Policy policy_;
  Cloned<learner::Decider> decider_;
  Decision decision_;
};

}  // namespace understudy
