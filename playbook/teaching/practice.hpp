#pragma once

#include <deque>
#include <map>

#include "engine/controls.hpp"
#include "engine/rules/learned.hpp"
#include "playbook/teaching/notebook.hpp"

namespace understudy {

/// One situation, to be played again and again.
struct Drill {
  World start;
  PlayerId player = 0;
  double seconds = 6;
  double variation = 0.7;  ///< Metres by which each player's place differs from one try to the next.

  /// The start, with everyone a little moved and with other luck. Whoever is on the ball stays on it.
  World attempt(Random& random) const;
};

/// Any game, played by a person and his understudy in turn. What he does goes in the notebook.
class Practice {
 public:
  struct Setup {
    std::string opponent;  ///< One of the game's teachers.
    int team = 0;
    std::optional<PlayerId> player;  ///< Whom to drive. Without one, control follows the ball.
    bool whole_team = false;  ///< The understudy also drives the team-mates, in place of their scripts.
    std::uint64_t seed = 1;

    /// As the policy's teacher played.
    static Setup usual(const Game& game, const Policy& policy);
    bool operator==(const Setup&) const = default;
  };

  enum class Driving : std::uint8_t { person, correcting, understudy };

  /// The understudy's latest decision for one player, whoever drives. While the person does, it is the last
  /// fit's, which has not seen this very moment.
  using Reading = LearnedRule::Reading;

  /// The notebook must outlive it.
  Practice(const Game& game, Notebook& notebook, Setup setup);

  /// Plays one tick. Fresh input takes control back from the understudy.
  void tick(const Input& input);
  void hand_over();
  void take_over();
  /// Goes back, takes back what was taught since, and gives the person control.
  void rewind(double seconds);
  bool can_rewind() const { return !history_.empty(); }
  void forget_history() { history_.clear(); }
  /// Takes back the time since the person's last input.
  void drop_idle_time();

  /// For a tuned policy. With none, it follows the score to keep the match close.
  void set_difficulty(std::optional<float> difficulty) { difficulty_ = difficulty; }
  float difficulty() const;

  void change(Setup setup);
  void restart();
  void start_drill(Drill drill);
  void stop_drill() { drill_.reset(); }
  /// Its settings may be changed between tries.
  std::optional<Drill>& drill() { return drill_; }
  const std::optional<Drill>& drill() const { return drill_; }
  int tries() const { return tries_; }

  const Game& game() const { return game_; }
  const Setup& setup() const { return setup_; }
  const World& world() const { return world_; }
  PlayerId driven() const { return driven_; }
  Driving driving() const { return driving_; }
  /// Nothing while play is stopped.
  const std::optional<Reading>& reading() const { return reading_; }
  /// For each player whom the understudy is driving.
  std::map<PlayerId, Reading> stand_in_readings() const;
  /// Whether a drill's try is standing still, so that he can see where he is.
  bool getting_ready() const { return ready_ticks_ > 0; }
  double idle_seconds() const { return seconds_of(idle_ticks_); }

 private:
  struct Past {
    long tick;
    World world;
    PlayerId driven;
    Notebook::Mark mark;
  };

  double seconds_of(long ticks) const { return static_cast<double>(ticks) * game_.tick_seconds(); }
  void enter(World world);
  void break_episode(Ending ending = Ending::truncated);
  void listen(const Input& input);
  void choose_driven();
  LearnedRule understudy_for(PlayerId player, const Policy& policy);
  void stand_in_for(PlayerId player, Intent& intent);
  void follow_person(Intent& intent);

  const Game& game_;
  Notebook& notebook_;
  Setup setup_;
  Random random_;
  World world_;
  PlayerId driven_ = 0;
  std::optional<long> period_;
  std::deque<Past> history_;
  long ticks_ = 0;

  Driving driving_ = Driving::person;
  Input wish_;  ///< Since the last decision, so that no tap is lost.
  long button_tick_ = 0;
  long took_over_tick_ = 0;
  long idle_ticks_ = 0;
  double episode_began_ = 0;
  HeldIntent held_;

  std::optional<float> difficulty_ = 0;
  std::uint64_t revision_ = 0;
  std::map<PlayerId, LearnedRule> stand_ins_;
  std::optional<LearnedRule> judge_;  ///< Plays along while the person drives.
  std::optional<Reading> reading_;

  std::optional<Drill> drill_;
  int tries_ = 0;
  long ready_ticks_ = 0;
};

}  // namespace understudy
