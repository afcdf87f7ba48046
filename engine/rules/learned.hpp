#pragma once

#include "core/cloned.hpp"
#include "core/driver.hpp"
#include "engine/held_intent.hpp"
#include "engine/rules/time_limit.hpp"

namespace understudy {

/// Only a policy that moves by roll-outs was taught to follow a play to its end.
inline bool needs_instinct(const Schema& schema) {
  return schema.mover() == nullptr;
}

/// Lets a Driver, usually a policy, play.
class LearnedRule final : public CopyableRule<LearnedRule> {
 public:
  struct Options {
    TimeLimit limit;
    Cloned<Rule> fallback;  ///< Plays while quality is below `min_quality`.
    double min_quality = 0;
    bool yields = false;  ///< A defender leaves the policy for the ball, as he would leave his coverage.
  };

  /// One decision.
  struct Reading {
    Situation situation;
    Intent intent;
    float quality = 0;
    float miss = absent;
  };

  LearnedRule(Cloned<Driver> driver, Options options);
  explicit LearnedRule(Cloned<Driver> driver) : LearnedRule(std::move(driver), {}) {}

  std::string_view name() const override { return falling_back_ ? options_.fallback->name() : "learned"; }
  void start(const Turn& turn) override;
  bool finished(const Turn& turn) const override { return options_.limit.reached(turn); }
  void steer(const Turn& turn, Intent& intent) override;

  Driver& driver() { return *driver_; }
  const Reading& latest() const { return latest_; }

 private:
  void decide(const Turn& turn);

  Cloned<Driver> driver_;
  Options options_;
  Reading latest_;
  HeldIntent held_;
  bool falling_back_ = false;
};

}  // namespace understudy
