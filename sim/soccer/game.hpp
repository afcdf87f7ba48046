#pragma once

#include "datasets/refusal.hpp"
#include "sim/soccer/actuators.hpp"
#include "sim/soccer/artist.hpp"
#include "sim/soccer/controls.hpp"
#include "sim/soccer/lesson.hpp"
#include "sim/soccer/plays.hpp"
#include "sim/soccer/sensors.hpp"
#include "sim/soccer/state.hpp"
#include "sim/soccer/teams.hpp"

namespace understudy::soccer {

/// A study may derive a variant with other sensors or actuators, which lessons and matches then use.
class Soccer : public TeamGame {
 public:
  std::string_view name() const override { return "soccer"; }
  double tick_seconds() const override { return tick_length; }

  World reset(std::uint64_t seed) const override {
    World world = kick_off_world(seed);
    const Team team = styled_team({});
    for (PlayerId player = 0; player < world.players.size(); ++player) {
      world.orders[player] = Orders::of(team[shirt_of(player)]);
    }
    return world;
  }
  void advance(World& world, std::span<const Intent> intents) const override { advance_play(world, intents); }

  const Schema& schema() const override { return soccer::schema(); }
  std::optional<double> decision_seconds() const override { return ticks_per_decision * tick_length; }
  bool decides(const World& world, PlayerId player) const override { return soccer::decides(world, player); }
  void sense(const World& world, PlayerId player, Situation& situation) const override {
    if (shirt_of(player) == keeper) throw Refusal("a soccer keeper is always scripted; drive a field player");
    soccer::sense(world, player, situation);
  }
  Intent intent_of(const Action& action, const World& /*world*/, PlayerId player) const override {
    return soccer::intent_of(action, team_of(player));
  }
  /// Clears `action`, and fills it with what a script's intent comes to.
  virtual void fill_action(const Intent& intent, const World& /*world*/, PlayerId player,
                           Action& action) const {
    soccer::fill_action(intent, team_of(player), action);
  }

  std::vector<std::string> teachers() const override { return soccer::scripted_teams(); }
  void record(const Lesson& lesson, Sink& sink, const Progress& progress) const override {
    give_lesson(*this, lesson, nullptr, sink, progress);
  }
  void coach(const Lesson& lesson, const Coaching& coaching, Sink& sink,
             const Progress& progress) const override {
    check_schema(coaching.driver);
    give_lesson(*this, lesson, &coaching, sink, progress);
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

  const Artist& artist() const override { return soccer::artist(); }
  const Controls& controls() const override { return soccer::controls(); }
  const Grammar* grammar() const override { return &soccer::grammar(); }
  void set_up(const Play& play, World& world) const override { soccer::set_up(play, world); }

  Team scripted_team(const std::string& name) const override { return soccer::scripted_team(name); }
  Team seated_team(const Cloned<Rule>& rule, Seat seat) const override {
    return soccer::seated_team(rule, seat);
  }
  Seat seat_of(std::string_view teacher) const override {
    return teacher == keyboard_teacher || teacher == person_teacher ? Seat::nearest_to_ball
                                                                    : Seat::field_players;
  }
  int lead(const World& world, int team) const override {
    return state_of(world).tallies[team].goals - state_of(world).tallies[1 - team].goals;
  }
  Statistics statistics(const World& world, int team) const override {
    return state_of(world).tallies[team].statistics();
  }
};

}  // namespace understudy::soccer
