#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/geometry.hpp"
#include "engine/play/board.hpp"

// A play as its file holds it: in seconds, pounds and the game's unit of length, so that it saves as it
// loaded.
namespace understudy {

inline constexpr double usual_frame_rate = 10;

struct WrittenRule;

/// A parameter's value. A rule within a rule is a step.
using Setting = std::variant<double, std::string, std::vector<Vec2>, std::vector<WrittenRule>>;

struct WrittenRule {
  std::string type;
  std::map<std::string, Setting, std::less<>> settings;

  bool operator==(const WrittenRule&) const = default;
};

/// Rules that run in parallel.
using WrittenStep = std::vector<WrittenRule>;

/// One player's place, build and rules. The game fills in what the build leaves out.
struct Assignment {
  std::string name;
  int team = 0;
  std::string role;
  Vec2 at{};  ///< From the ball.
  std::optional<double> forty;
  std::optional<double> weight;
  std::optional<double> strength;
  std::vector<WrittenStep> steps;
  bool neutral = false;  ///< He plays for whoever has the ball. His `team` is 0.
  std::string bib;       ///< One of `kit_colours`, or empty for his team's.

  bool with(const Assignment& other) const { return team == other.team || neutral || other.neutral; }
  bool operator==(const Assignment&) const = default;
};

/// What a team does together, wherever it is. It names roles, and no player or place.
struct TeamPlay {
  static constexpr std::string_view end = "end";  ///< As a transition's state.
  // Events of the engine's own.
  static constexpr std::string_view done = "done";            ///< Every task of the state has ended.
  static constexpr std::string_view time_up = "time_up";      ///< The state's seconds have passed.
  static constexpr std::string_view timed_out = "timed_out";  ///< An `await` gave up.

  struct Role {
    std::string name;
    std::optional<std::size_t> count = 1;  ///< Without one, it has an even share of the rest.
    std::vector<std::string> is;           ///< The kinds of player who may fill it. Empty for any.
    std::string prefer;                    ///< A kind that comes before the others.
    std::string nearest;                   ///< To the ball, or to the holder of an earlier role.
    std::string side;                      ///< Left or right of whoever holds the first role.

    bool operator==(const Role&) const = default;
  };
  struct SubTeam {
    std::string name;
    std::vector<std::string> roles;

    bool operator==(const SubTeam&) const = default;
  };
  /// Steps that its members take together, or another team play that they run.
  struct Task {
    std::string who;  ///< A role or a sub-team. Empty for everyone.
    std::vector<WrittenStep> steps;
    bool repeat = false;
    std::string play;

    std::string doers() const { return who.empty() ? "everyone" : who; }
    std::string title() const { return "the task for " + doers(); }
    bool operator==(const Task&) const = default;
  };
  struct Transition {
    std::string event;
    std::string to;

    bool operator==(const Transition&) const = default;
  };
  struct State {
    std::string name;
    std::vector<Task> tasks;  ///< They run in parallel.
    std::optional<double> seconds;
    std::vector<Transition> on;  ///< The first whose event is heard is taken.

    bool operator==(const State&) const = default;
  };

  std::string name;
  int team = 0;
  std::string formation;  ///< That the team takes as it begins. Empty leaves it as it is.
  std::vector<Role> roles;
  std::vector<SubTeam> sub_teams;
  std::vector<State> states;  ///< It begins in the first.

  bool operator==(const TeamPlay&) const = default;
};

struct Play {
  static constexpr double most_seconds = 600;
  static constexpr std::size_t most_players = 100;
  static constexpr double farthest = 1000;

  struct Ball {
    Vec2 at{};                          ///< From the field's corner.
    std::vector<std::string> carriers;  ///< Who holds it, in turn.
    std::vector<Vec3> track;
    double frame_rate = usual_frame_rate;

    bool operator==(const Ball&) const = default;
  };
  struct Cue {
    std::string event;
    double time = 0;

    bool operator==(const Cue&) const = default;
  };

  std::string game = "football";
  std::string name;
  std::string notes;
  std::vector<std::string> tags;
  std::string variant_of;  ///< The name of the play that this one varies.
  std::string level;       ///< One of the game's levels. Empty is the first.
  std::string defence;     ///< The call that the defence was last given, such as "nickel cover-3".
  double seconds = 5;
  bool collisions = true;
  bool referee = true;  ///< Without one there is no tackle or whistle, and players only follow their rules.
  Ball ball;
  std::vector<Cue> cues;            ///< Events that happen on the clock.
  std::vector<Assignment> players;  ///< With team plays there may be none, and the game supplies its own.
  std::string map;  ///< A file. Without one, a game that has maps generates one for each seed.
  std::vector<TeamPlay> team_plays;
  std::vector<std::string>
      calls;           ///< The team plays that a leader may call. Each team begins with its first.
  std::string caller;  ///< A policy file that makes team 0's calls.
  Board board;

  bool placed_by_game() const { return players.empty() && !team_plays.empty(); }

  bool operator==(const Play&) const = default;
};

}  // namespace understudy
