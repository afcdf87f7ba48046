#pragma once

#include "engine/controls.hpp"
#include "engine/held_intent.hpp"
#include "engine/play/stage.hpp"
#include "engine/team/teamwork.hpp"
#include "playbook/teaching/notebook.hpp"

namespace understudy {

/// A team play with a person in one of its roles. He may lead it, make its calls, and teach the team one role
/// at a time in takes, each of which is replayed while he plays the next.
class TeamPractice {
 public:
  /// Takes go in `roles`, and calls in `calls`, if there is one. Both must outlive it.
  TeamPractice(Play play, Notebook& roles, Notebook* calls = nullptr);

  /// Plays one tick, unless it is over.
  void tick(const Input& input);
  bool over() const;
  /// From the start, on the same ground. A take in progress is kept.
  void restart();
  /// On a map file, or with none on the next seed. The takes stay taught, but are no longer replayed.
  void change_ground(const std::filesystem::path& map = {});

  /// Takes over a member, and hands the last one back. A take in progress ends.
  void drive(std::optional<PlayerId> player);
  bool drivable(PlayerId player) const;
  std::optional<PlayerId> leader() const { return run().leader(game_, world_); }
  void call(const std::string& name);
  Manner& manner() { return world_.manners[team_]; }

  /// Starts again, and records the driven player.
  void begin_take();
  void end_take();
  bool taking() const { return taking_; }
  bool has_take(PlayerId player) const;
  bool can_undo_take() const { return !takes_.empty(); }
  /// Takes back the latest, and what it taught.
  void undo_take();
  /// The teaching so far is saved, and can no longer be taken back.
  void forget_marks();

  void teach_calls(bool on);
  bool teaching_calls() const { return teaching_calls_; }
  /// Starts again, with what was learned from the takes driving the team in place of the play and the
  /// replays.
  void let_understudy_play(bool on);
  bool understudy_plays() const { return understudy_plays_; }
  void let_understudy_call(bool on);
  bool understudy_calls() const { return Teamwork::of(world_)->has_caller(); }

  const Game& game() const { return game_; }
  const Play& play() const { return play_; }
  const World& world() const { return world_; }
  const Run& run() const { return *Teamwork::of(world_)->running(team_); }
  int team() const { return team_; }
  std::optional<PlayerId> driven() const { return driven_; }

 private:
  struct Take {
    PlayerId player;
    Notebook::Mark before;
    std::vector<Intent> ticks;  ///< Each with where he came to be.
  };

  /// Null unless he is being replayed on this tick.
  const Intent* replayed(PlayerId player) const;
  void follow_person(const Input& input);
  void note_call();

  Play play_;
  const Game& game_;
  int team_;
  Notebook& roles_;
  Notebook* calls_;
  std::uint64_t seed_ = 1;
  LoadedFiles files_;
  World start_;
  World world_;

  std::optional<PlayerId> driven_;
  HeldIntent held_;
  Input pressed_;  ///< Since the last decision, so that no tap is lost.
  std::vector<Take> takes_;
  bool taking_ = false;
  bool teaching_calls_ = false;
  bool understudy_plays_ = false;
};

}  // namespace understudy
