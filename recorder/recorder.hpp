#pragma once

#include <optional>
#include <vector>

#include "core/situation.hpp"
#include "recorder/sink.hpp"

namespace understudy {

struct Pace {
  /// Given this, an agent keeps its teacher's timing at any rate. Without it, each decision stands for one
  /// of the teacher's samples, and a tick is recorded as 1/60 s.
  std::optional<double> tick_seconds;
  unsigned ticks_per_decision = 1;
};

/// Says which ticks are decisions: those on the clock, and those on which an actuator becomes available.
class DecisionClock {
 public:
  DecisionClock(Pace pace, const Schema& schema) : pace_(pace), available_(schema.actuators().size()) {}

  /// Call once a tick, with a situation of that schema which passes its check. On the clock, decisions come
  /// at least `fewest_ticks` apart on average.
  bool tick(const Situation& situation, double fewest_ticks = 1);
  /// Seconds from the episode's start to the latest tick.
  double time() const { return (static_cast<double>(ticks_) - 1) * pace_.tick_seconds.value_or(1.0 / 60); }
  void restart();
  /// Shows `io` all that changes from tick to tick.
  friend void state(auto& io, DecisionClock& clock) { io(clock.ticks_, std::span(clock.available_)); }

 private:
  Pace pace_;
  std::uint64_t ticks_ = 0;
  std::vector<std::uint8_t> available_;  ///< Each actuator, on the tick before.
};

/// Turns one agent's ticks into samples. A press between two decisions gets a sample of its own, with the
/// situation that prompted it, so no tap is lost and none is paired with a situation that came before its
/// cause.
class Recorder {
 public:
  struct Marks {
    DrivenBy driver = DrivenBy::teacher;
    bool correction = false;
    float reward = 0;  ///< For this tick's action. A sample sums the rewards up to the next one.
    float weight = 1;
  };

  /// The sink must outlive the recorder. Each of its episodes gets the labels.
  explicit Recorder(Sink& sink, Pace pace = {}, Labels labels = {});
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Call once a tick, with the action chosen on seeing the situation. The first tick begins an episode.
  Status tick(const Situation& situation, const Action& action, const Marks& marks);
  Status tick(const Situation& situation, const Action& action) { return tick(situation, action, Marks{}); }
  /// Adds to the latest sample's reward. If the sink already has that sample, it is given it again.
  Status reward(float amount);
  /// Gives the sink the latest sample now, where it would wait for the rewards up to the next.
  Status flush();
  /// Call when the agent's run breaks: it scores, dies or is moved. The next tick begins a new episode.
  Status end_episode(Ending ending = Ending::terminated, const Situation* final_situation = nullptr);

  /// The sample that the latest tick made, if it made one.
  const Sample* fresh_sample() const { return fresh_ ? &*latest_ : nullptr; }

 private:
  bool pressed(const Action& action) const;

  Sink& sink_;
  Labels labels_;
  DecisionClock clock_;
  std::optional<Sink::Handle> episode_;
  std::optional<Sample> latest_;
  bool pending_ = false;  ///< The sink has yet to get it.
  bool stored_ = false;   ///< The sink has it, though perhaps without its latest rewards.
  bool fresh_ = false;
  Values last_action_;
};

}  // namespace understudy
