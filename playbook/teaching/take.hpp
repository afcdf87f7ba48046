#pragma once

#include "engine/controls.hpp"
#include "engine/play/stage.hpp"

namespace understudy {

/// One run of a play in which a person drives one player, and the rest play by their rules.
class Take {
 public:
  /// Where he was on one tick.
  struct Footstep {
    Vec2 position{};
    Vec2 velocity{};
    bool has_ball = false;
    std::optional<WrittenRule> played;  ///< The throw or kick that left him on this tick.
  };
  /// What a finished one leaves.
  struct Shown {
    Play look;  ///< The play that it was run in, in which he has no rules.
    PlayerId player = 0;
    std::uint64_t seed = 1;
    std::vector<Footstep> steps;
  };

  /// The play's files must be named in full.
  Take(Play look, PlayerId player, LoadedFiles files = {}, std::uint64_t seed = 1);

  void tick(const Input& input);
  bool over() const;

  const Game& game() const { return *game_; }
  const World& world() const { return world_; }
  const Shown& shown() const { return shown_; }
  /// The team-mate to whom a button would play the ball now.
  std::optional<PlayerId> receiver(const Input& input) const;

 private:
  void press(std::size_t button, const Input& input);

  const Game* game_;
  Shown shown_;
  World world_;
  std::optional<WrittenRule> playing_;  ///< From a press until the ball has gone.
  Cloned<Rule> rule_;
  double pressed_at_ = 0;
  bool was_down_ = false;
};

/// Has him do as in the take, in any look, while everyone else plays. `watch` is called before each tick.
void replay(const Take::Shown& take, const Play& look, std::uint64_t seed, LoadedFiles& files,
            const std::function<void(const World&, PlayerId)>& watch);

/// What one take comes to as rules: its runs, pauses and kicks, up to a catch.
std::vector<WrittenStep> steps_shown(const Take::Shown& shown);

}  // namespace understudy
