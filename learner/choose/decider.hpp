#pragma once

#include "learner/inspect.hpp"
#include "learner/tail.hpp"
#include "learner/tuning/dial.hpp"
#include "learner/tuning/reflexes.hpp"

namespace understudy::learner {

/// One agent's side of deciding: its random numbers, its recent past and its scratch memory.
class Decider {
 public:
  /// What became of one actuator.
  struct Working {
    bool available = false;
    bool decided = false;  ///< By the skill; see `voting`.
    std::optional<Tail::Match> overruled_by;
    Voting voting;
    Offer offer;  ///< Empty unless the dial had a say.
    Skill::Signs signs{};
    float quality = 1;
  };

  /// Starts afresh on a fit, and makes room to decide by it. `decide` does this when the fit is new.
  void prepare(const Fit& fit);
  void reset(std::uint64_t seed);
  /// Fills `action()` and returns its quality. The situation must have passed its check. `steps` is the time
  /// since the last decision, in the teacher's samples.
  float decide(const Fit& fit, const Tail& tail, ValueView situation, float steps = 1);
  /// A copy that will make the latest decision again.
  Decider rewound() const;
  std::unique_ptr<Decider> clone() const { return std::make_unique<Decider>(*this); }

  const Values& action() const { return past_.action; }
  const Percept& percept() const { return percept_; }
  const std::vector<Working>& workings() const { return workings_; }
  const Coverage::Verdict& verdict() const { return verdict_; }
  const Clips::Cursor& cursor() const { return past_.cursor; }
  /// See `Decision::miss`.
  float miss() const { return miss_; }
  float steps() const { return asked_steps_; }
  /// Whether the latest decision was a shipped model's, and not that of the fit over it.
  bool by_shipped() const { return by_shipped_; }

  /// Shows `io` all that one decision leaves for the next.
  friend void state(auto& io, Decider& decider) {
    Past& past = decider.past_;
    io(decider.fingerprint_, decider.dial.difficulty, past.random, past.memory, past.cursor,
       std::span(past.action), std::span(past.trails), std::span(past.owed), std::span(past.hands),
       std::span(past.runs));
  }

  /// Take the likeliest action even where the teacher really varies.
  bool likeliest = false;
  Dial dial;

 private:
  struct Past {
    Random random;
    Memory memory;
    Clips::Cursor cursor;
    Values action;
    std::vector<Trail> trails;          ///< For each actuator.
    std::vector<Owed> owed;             ///< Likewise.
    std::vector<Reflexes::Hand> hands;  ///< For each number of the action.
    std::vector<Movement::Run> runs;    ///< One, if the schema has a mover.
  };

  /// A shipped model has no examples to hide.
  const std::vector<bool>* hidden_in(const Tail& tail) const { return by_shipped_ ? nullptr : tail.hidden(); }
  void forget_past();
  float decide_by(const Fit& fit, const Tail& tail, ValueView situation);
  void decide_actuator(const Fit& fit, const Tail& tail, ValueView situation, std::size_t index);
  void turn_dial(const Fit& fit, std::size_t index, const Query& query, Random* random);
  void move(const Fit& fit, ValueView situation, Voting& voting);
  void follow_clip(const Fit& fit, const Skill& skill, const Actuator& actuator, Voting& voting) const;

  Past past_, before_;             ///< After the latest decision, and before it.
  std::uint64_t fingerprint_ = 0;  ///< Of the fit that the past is kept for.
  std::vector<Working> workings_;
  Coverage::Verdict verdict_;
  Percept percept_;
  std::optional<Vec> clip_aim_;
  Movement::Scratch moving_;
  float miss_ = absent;
  float asked_steps_ = 1;
  float steps_ = 1;  ///< The same, in those of the fit that decides.
  bool by_shipped_ = false;
};

/// Why a decider decides as it does next.
Result<Explanation> explain(const Policy& policy, const Situation& situation, Decider decider);

}  // namespace understudy::learner
