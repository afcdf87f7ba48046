#pragma once

#include "learner/choose/decider.hpp"

namespace understudy::learner {

/// Decisions that were compared with the teacher's, which quality is fitted to.
class Checks {
 public:
  explicit Checks(Fit& fit) : fit_(fit), outcomes_(fit.skills.size()) {}

  /// Notes a decider's latest decision. `taught(actuator)` gives the whole action to compare that one with.
  void add(const Decider& decider, const std::function<ValueView(std::size_t)>& taught);
  /// For each decision, whether every actuator agreed.
  const std::vector<bool>& agreed() const { return agreed_; }
  /// Sets the fit's hit rates and calibrations.
  void calibrate();

 private:
  /// How one actuator did at one decision.
  struct Outcome {
    std::size_t decision = 0;
    std::uint32_t choice = 0;
    Skill::Signs signs{};
    bool agreed = false;
  };

  static void calibrate(std::vector<Outcome>& outcomes, Skill& skill);

  Fit& fit_;
  std::vector<std::vector<Outcome>> outcomes_;  ///< For each actuator.
  std::vector<bool> agreed_;
};

/// Fits quality to the fit's own play, in which a teacher said what he would have done. False if he never
/// did.
bool calibrate(Fit& fit, const Episodes& shadowed);

}  // namespace understudy::learner
