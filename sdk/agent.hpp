#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/background.hpp"
#include "core/random.hpp"
#include "recorder/recorder.hpp"
#include "sdk/performer.hpp"

namespace understudy {

class Refitter;
class Remote;

/// One character in a game. On each tick call one of `watch`, `act` and `correct`; they may alternate freely.
/// An agent belongs to one thread, and any number of agents may share a policy. Destroying one never waits
/// for learning.
class Agent {
 public:
  struct Options {
    Pace pace;
    std::uint64_t seed = 0;
    bool likeliest = false;
    Sink* journal = nullptr;  ///< Gets every sample, marked with who drove. It must outlive the agent.
    float ask_below = 0.5F;   ///< The quality under which it wants a demonstration.
    /// For replays and lockstep games: new fits arrive exactly this many ticks after they begin, so the same
    /// ticks give the same actions on any machine. A tick may then wait for a fit.
    std::optional<unsigned> deterministic_ticks;
  };

  Agent(const Policy& policy, const Options& options);
  explicit Agent(const Policy& policy) : Agent(policy, {}) {}
  ~Agent();

  /// The teacher drives, and the policy learns.
  Status watch(const Situation& situation, const Action& action) { return learn(situation, action, false); }
  /// The teacher has taken over from the policy. What he does outranks older teaching in these situations.
  Status correct(const Situation& situation, const Action& action) { return learn(situation, action, true); }
  /// The policy drives. Between decisions the last one is held.
  ///
  /// This allocates and locks nothing, except to word an error, to record in a journal, to make room for a
  /// list of over 64 entities, and on the ticks when `deterministic_ticks` begins or swaps in a fit.
  const Decision& act(const Situation& situation);
  /// What the latest `act` returned.
  const Decision& decision() const { return held_; }
  /// Why it last decided as it did, given that tick's situation. It is not meant for every frame.
  Result<Explanation> explain(const Situation& situation) const {
    return mode_ == Mode::acting ? performer_.explain(situation)
                                 : understudy::explain(policy_, situation, difficulty());
  }
  /// The name of the reward that a game is judged by.
  static constexpr std::string_view score = "score";
  /// What the agent's side has just earned. Call it after the tick, and before `end_episode`. The score also
  /// goes to the journal; other rewards count only while a Server has the agent in a match.
  Status reward(float amount, std::string_view name = score);
  /// After `act`, what the teacher would have done. A match then tells how well quality foretold that.
  Status shadow(const Action& action);

  /// Call when the agent's run breaks: it scores, dies or is moved.
  Status end_episode(Ending ending = Ending::terminated);

  /// From -1 to 1; 0 is exactly the clone. It counts from the next decision on.
  Status set_difficulty(float difficulty) { return performer_.set_difficulty(difficulty); }
  float difficulty() const { return performer_.difficulty(); }

  /// Whether its recent decisions have been of low quality.
  bool wants_demonstration() const { return recent_quality_ < options_.ask_below; }
  /// Hides the samples at once, and refits off the game thread. Returns how many went.
  Result<std::size_t> forget(const Selection& selection);
  /// Learns from every sample now, on all cores, in place of any refit in the background.
  Status finish_learning();
  /// Drops the refit in progress, without waiting. Its samples go into the next, which more teaching begins.
  void cancel_learning();
  /// While it is off, `watch` and `correct` only record to the journal.
  void set_learning(bool on);
  bool learning() const { return learning_; }
  const Policy& policy() const { return policy_; }
  const Pace& pace() const { return options_.pace; }
  /// Which call drove the latest tick. It is idle between episodes.
  enum class Mode : std::uint8_t { idle, watching, correcting, acting };
  Mode mode() const { return mode_; }

  /// For rollback: the bytes that `save_state` fills. The count depends on the schema alone.
  std::size_t state_size() const { return state_size_; }
  /// Saves the random numbers, recent past, difficulty, clock and held decision, with no allocation.
  /// Equal states give equal bytes.
  Status save_state(std::span<std::byte> bytes) const;
  /// Goes back to a saved state, with no allocation, to act exactly as the saved agent would on the same
  /// policy. Bytes that are damaged or of another schema are refused, and change nothing.
  ///
  /// The policy and journal are not rolled back: they keep what was taught and recorded since. The episode
  /// ends there as truncated, so that nothing is learned across the jump. To teach each tick once, give only
  /// confirmed ticks to a second agent.
  Status restore_state(std::span<const std::byte> bytes);

 private:
  friend class Server;

  /// Stands in for the journal when there is none.
  struct Discard final : Sink {
    explicit Discard(Schema of) : kept_schema(std::move(of)) {}
    const Schema& schema() const override { return kept_schema; }
    Handle begin(std::string /*id*/, Labels /*labels*/) override { return 0; }
    Status add(Handle /*episode*/, Sample /*sample*/) override { return {}; }
    Status end(Handle /*episode*/, Ending /*ending*/, Values /*final_situation*/) override { return {}; }
    Schema kept_schema;
  };

  Status serve(std::unique_ptr<Remote> remote);
  /// Whether it is in a Server's match.
  bool served();
  Status learn(const Situation& situation, const Action& action, bool correction);
  Status record(const Situation& situation, const Action& action, const Recorder::Marks& marks);
  void switch_to(Mode mode);
  /// 0 if the pace is unknown.
  double ticks_in(double seconds) const;
  Status keep_fit_fresh();
  void measure_state();
  void each_part_of_state(auto& io, std::uint8_t& holding);

  Policy policy_;
  Options options_;
  Performer performer_;
  Discard discard_;
  Recorder recorder_;
  DecisionClock clock_;
  std::unique_ptr<Refitter> refitter_;
  std::unique_ptr<Remote> remote_;
  Random seeds_;
  Mode mode_ = Mode::idle;
  Policy::Spell spell_;
  bool learning_ = true;
  bool taught_ = false;  ///< Since its last refit began.
  bool forgot_ = false;  ///< Likewise.
  Decision held_;
  float recent_quality_ = 1;
  bool decided_ = false;      ///< On the latest tick.
  bool rolled_back_ = false;  ///< Since the last tick.
  std::size_t state_size_ = 0;
};

/// The difficulty that keeps a match close, given how far the agent's side leads. A lead of `margin`, such as
/// one goal, gives -1, and trailing by as much gives 1.
inline float adaptive_difficulty(float lead, float margin = 1) {
  return std::clamp(-lead / margin, -1.0F, 1.0F);
}

}  // namespace understudy
