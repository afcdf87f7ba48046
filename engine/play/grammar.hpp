#pragma once

#include <array>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/cloned.hpp"
#include "engine/play/play.hpp"
#include "engine/rule.hpp"

namespace understudy {

class Parameters;

/// What a coach has to work with in a sport's plays.
struct Roster {
  struct Build {
    double forty = 0;
    double weight = 0;
    double strength = 0;
  };
  /// The sport's words for an Outcome.
  struct Scoring {
    std::string gain;
    std::string score;
    std::string scores;
    std::map<std::string, std::string> counted;  ///< Results that reports always count, each with its plural.
  };

  struct Pitch {
    std::string name;
    Vec2 size{};
    bool lines = true;
  };

  std::string sport;  ///< As in "New soccer play". Without it, no new play is offered.
  std::array<std::string, 2> teams{"Offence", "Defence"};
  /// Those that each team may add. With none, every play has the players of the game's own line-up.
  std::array<std::vector<std::string>, 2> roles;
  Vec2 spot{};  ///< Where the ball lies in a new play.
  std::string unit = "m";
  /// The build that a player has unless the play says otherwise. Null if builds make no difference.
  Build (*build_of)(const Play& play, const Assignment& player) = nullptr;
  std::vector<std::string>
      levels;            ///< Of play, each with its own builds and field. The first is the default.
  std::size_t side = 0;  ///< The most players that its laws allow a team, or 0.
  Scoring scoring;
  std::vector<std::string> rules;  ///< Those that the editor offers, in the order of its menu.
  std::string run_rule = "route";  ///< The one that follows a path.
  std::string carry_rule;          ///< The one that does so with the ball, if that is another.
  /// What each button does while a coach drives a player. It is aimed at a team-mate if it takes a target.
  std::vector<WrittenRule> buttons;
  std::string example_tags;
  std::vector<Pitch> pitches;  ///< The first is the default. With none, its plays have no board.
  std::vector<std::string> restarts;
  /// Puts the ball where its board's restart is taken, and moves opponents away from it.
  Play (*with_restart_set)(Play play) = nullptr;

  bool has_board() const { return !pitches.empty(); }
  bool fixed() const { return roles[0].empty() && roles[1].empty(); }
  /// Otherwise they line up by the field, wherever the ball is.
  bool lines_up_on_ball() const { return !fixed() && !has_board(); }
};

/// Which rules a sport lets a coach combine. A rule type that it does not mention may run alone, in any
/// order.
struct Grammar {
  using Names = std::set<std::string, std::less<>>;

  std::map<std::string, Names> parallel;  ///< Each may run together with any of its own, in either order.
  Names never_alone;
  Names last;            ///< No step may follow one that these lead.
  Names opponents_only;  ///< Their target may not be a team-mate.
  Names mates_only;      ///< Their targets must be team-mates.
  Names events;          ///< Those that the game announces.
  /// What a team play can see for itself, as one player would. Each is heard like an event for as long as it
  /// holds.
  std::map<std::string, bool (*)(const World&, PlayerId), std::less<>> conditions;
  /// Terrain queries, which a team play's rules may take for targets.
  std::map<std::string, Vec2 (*)(const World&, PlayerId), std::less<>> places;
  Roster roster;
  /// For a game in which the ball is kicked.
  struct Kicking {
    Cloned<Rule> (*make)(const Parameters& given) = nullptr;        ///< Its own `pass` and `shoot`.
    Vec2 (*goal)(const Play& play, int team, Vec2 from) = nullptr;  ///< Where a shot is aimed.
  } kicking;
  /// Brings a play of format 4 or earlier up to date.
  void (*upgrade)(Play&) = [](Play&) {};
  /// Completes a play's world, whose players already have their places and orders.
  void (*set_up)(const Play&, World&) = [](const Play&, World&) {};

  /// Refuses an illegal combination, saying which and why.
  void check(std::span<const WrittenStep> steps) const;
};

/// The step with its leading rule first, then those that adjust it.
WrittenStep leader_first(WrittenStep step);

/// Refuses a game that has no plays.
const Grammar& grammar_of(const Play& play);

}  // namespace understudy
