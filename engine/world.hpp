#pragma once

#include <any>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/geometric.hpp>

#include "common/geometry.hpp"
#include "core/cloned.hpp"
#include "core/random.hpp"
#include "engine/rule.hpp"

namespace understudy {

/// Lengths are metres and times seconds, throughout the simulator.
struct Player {
  std::string name;
  std::string role;
  int team = 0;
  Vec2 position{};
  Vec2 velocity{};
  Vec2 heading{1, 0};
  Vec2 lineup{};  ///< Where he stood when play began.
  double top_speed = 8;
  double acceleration = 4;
  double grip = 2;       ///< How many times faster he sheds speed than he gains it.
  double stiffness = 2;  ///< The more, the more he slows for a turn.
  double mass = 100;     ///< Kilograms.
  double strength = 75;  ///< Only its ratio to another player's counts.
  bool lost = false;     ///< Out of the game. His rules no longer run.
  bool neutral = false;  ///< He plays for whoever has the ball.
  std::string bib;       ///< A colour's name, if he wears another than his team's.
};

struct Ball {
  struct Landing {
    Vec2 point{};
    double time = 0;
    std::optional<PlayerId> receiver;
  };

  Vec3 position{};
  Vec3 velocity{};
  std::optional<PlayerId> holder;
  Vec2 lineup{};  ///< Where it lay when play began. Every world of football sets it: sensors measure from it.
  std::optional<Landing> landing;   ///< While it is in the air.
  std::optional<double> committed;  ///< When all can see that it is thrown or run. It may be still to come.
};

struct Event {
  std::string name;
  double time = 0;
  std::optional<PlayerId> player;
  std::optional<int> team;  ///< The only one that hears it, if it comes from a team play.
  std::string detail;

  bool reaches(int listeners) const { return team.value_or(listeners) == listeners; }
};

/// How a play came out, for the side that began it with the ball.
struct Outcome {
  std::string result;              ///< In the sport's words, such as "completion" or "sack".
  double gained = 0;               ///< Ground, in the game's unit: yards in football.
  double seconds = 0;              ///< When the whistle blew, on the play's clock.
  bool scored = false;             ///< A touchdown or a goal.
  std::optional<PlayerId> player;  ///< Who had the ball, or was meant to get it.

  bool operator==(const Outcome&) const = default;
};

/// Rules that run in parallel. The first leads: the step ends when it does, and the rest adjust its intent.
using RuleStep = std::vector<Cloned<Rule>>;

/// One player's part in the present step of a team play's task.
struct Duty {
  RuleStep rules;
  Briefing briefing;
  std::uint64_t ticket = 0;  ///< Tells one step from the next.
  bool started = false;
  bool done = false;  ///< His leading rule has ended. The others go on until his mates' have too.
};

/// One player's steps, in sequence.
struct Orders {
  enum class Part : std::uint8_t {
    apart,    ///< Team plays give him no duty.
    member,   ///< A duty comes before his own steps.
    by_hand,  ///< A member whom someone else drives, so that his task does not wait for him.
  };

  std::vector<RuleStep> steps;
  std::size_t current = 0;
  bool started = false;
  Part part = Part::apart;
  std::optional<Duty> duty;
  std::string after;  ///< An event that he waits for before his first step.

  /// One rule, for as long as it lasts.
  static Orders of(Cloned<Rule> rule);
  /// The rule in charge, for traces; "none" once the steps have run out.
  std::string_view rule_name() const;
};

inline constexpr std::array<std::string_view, 3> formations{"wedge", "column", "line"};

/// How a team moves together. Its plays and its leader may change this at any time.
struct Manner {
  std::string formation;  ///< One of `formations`. Empty is the first.
  double spacing = 3;
  double pace = 1;  ///< Times the speed that the rules give.
};

/// Gives out duties before each tick.
class Director {
 public:
  virtual ~Director() = default;

  virtual std::unique_ptr<Director> clone() const = 0;
  virtual void direct(const Game& game, World& world) = 0;
};

/// Everything that changes. A copy plays on exactly as the original would.
struct World {
  long tick = 0;
  double time = 0;
  std::vector<Player> players;
  std::vector<Orders> orders;  ///< For each player.
  Ball ball;
  std::vector<Event> events;
  Random random;
  std::uint64_t luck = 0;         ///< Seeds the game's own chances, such as whether a tackle holds.
  std::any game_state;            ///< Whatever else the game keeps.
  Cloned<Director> director;      ///< Only where team plays run.
  std::array<Manner, 2> manners;  ///< Of each team.
  std::string level;              ///< Of play, such as "youth", in a game that has levels.

  void announce(std::string name, std::optional<PlayerId> player = {}) {
    events.push_back({std::move(name), time, player});
  }
  /// When the event last happened, if it has.
  std::optional<double> time_of(std::string_view event) const;
};

}  // namespace understudy
