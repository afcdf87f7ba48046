#pragma once

#include "learner/tail.hpp"
#include "learner/tuning/dial.hpp"

namespace understudy::learner {

/// One agent's side of deciding: its random numbers, its place in the graph and its scratch memory.
class Decider {
 public:
  /// What became of one actuator.
  struct Working {
    bool available = false;
    bool decided = false;  ///< By the skill; see `ballot`.
    std::optional<Tail::Match> overruled_by;
    Ballot ballot;
    Offer offer;  ///< Empty unless the dial had a say.
    Trail trail;
    float quality = 1;
  };

  /// Starts afresh on a fit, and makes room to decide by it. `decide` does this when the fit is new.
  void prepare(const Fit& fit);
  void reset(std::uint64_t seed);
  /// Fills `action()` and returns its quality. The situation must have passed its check.
  float decide(const Fit& fit, const Tail& tail, ValueView situation);

  const Values& action() const { return action_; }
  const Values& features() const { return features_; }
  const std::vector<Working>& workings() const { return workings_; }
  const Coverage::Verdict& verdict() const { return verdict_; }

  /// Shows `io` all that one decision leaves for the next.
  friend void state(auto& io, Decider& decider) {
    io(decider.random_, decider.fingerprint_, decider.dial.difficulty);
    for (Working& working : decider.workings_) io(working.trail);
  }

  /// Take the likeliest action even where the teacher really varies.
  bool likeliest = false;
  Dial dial;

 private:
  void decide_actuator(const Fit& fit, const Tail& tail, const Question& question, std::size_t index);

  Random random_;
  std::uint64_t fingerprint_ = 0;  ///< Of the fit that the trails are in.
  std::vector<Working> workings_;
  Coverage::Verdict verdict_;
  Values features_, action_;
};

}  // namespace understudy::learner
