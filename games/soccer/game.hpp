#pragma once

#include "common/refusal.hpp"
#include "engine/team_game.hpp"
#include "games/soccer/actuators.hpp"
#include "games/soccer/parts.hpp"
#include "games/soccer/sensors.hpp"
#include "games/soccer/state.hpp"
#include "games/soccer/words.hpp"

namespace understudy::soccer {

inline constexpr std::string_view keyboard_teacher = "keyboard";

std::vector<std::string> scripted_teams();

/// A study may derive a variant with other sensors or actuators, which lessons and matches then use.
class Soccer : public TeamGame {
 public:
  Soccer()
      : TeamGame({.name = "soccer",
                  .tick_seconds = tick_length,
                  .ticks_per_decision = ticks_per_decision,
                  .teachers = scripted_teams(),
                  .artist = soccer::artist(),
                  .controls = soccer::controls(),
                  .demo_teacher = "short-passing",
                  .words = words,
                  .grammar = &grammar()}) {}

  World kick_off(std::uint64_t seed) const override { return kick_off_world(seed); }
  void advance(World& world, std::span<const Intent> intents) const override { advance_play(world, intents); }

  const Schema& schema() const override { return soccer::schema(); }

  bool decides(const World& world, PlayerId player) const override { return soccer::decides(world, player); }
  void sense(const World& world, PlayerId player, Situation& situation) const override {
    if (shirt_of(player) == keeper) throw Refusal("a soccer keeper is always scripted; drive a field player");
    soccer::sense(world, player, situation);
  }
  Intent intent_of(const Action& action, const World& /*world*/, PlayerId player) const override {
    return soccer::intent_of(action, team_of(player));
  }
  void fill_action(const Intent& intent, const World& /*world*/, PlayerId player,
                   Action& action) const override {
    soccer::fill_action(intent, team_of(player), action);
  }

  std::vector<std::string> rewards(int /*team*/) const override {
    return {"score", "keep_the_ball", "protect_a_lead"};
  }
  void earnings(const World& world, int team, Values& earned) const override {
    constexpr double seconds_worth_a_goal = 10;
    const Tally& tally = state_of(world).tallies[team];
    earned = {static_cast<float>(lead(world, team)),
              static_cast<float>(tally.lead_in_control() / seconds_worth_a_goal),
              static_cast<float>(-tally.conceded_while_ahead)};
  }

  Team scripted_team(const std::string& name) const override;
  /// A variant may wrap its scripts, but not its teachers.
  Team teaching_team(const std::string& teacher) const override { return Soccer::scripted_team(teacher); }
  std::optional<long> spell_of(const World& world, PlayerId player, Seat seat) const override;

  Seat seat_of(std::string_view teacher) const override {
    return teacher == keyboard_teacher || teacher == person_teacher ? Seat::nearest_to_ball
                                                                    : Seat::field_players;
  }
  int goals(const World& world, int team) const override { return state_of(world).tallies[team].goals; }
  Statistics statistics(const World& world, int team) const override {
    return state_of(world).tallies[team].statistics();
  }
};

}  // namespace understudy::soccer
