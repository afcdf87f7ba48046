#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/driver.hpp"
#include "engine/game.hpp"

namespace understudy {

/// Which of a side's players a Driver gets. The rest stay scripted.
enum class Seat : std::uint8_t {
  field_players,
  nearest_to_ball,  ///< One at a time, as a person plays.
};

/// A rule for each of one side's players. It can play at either end.
using Team = std::vector<Cloned<Rule>>;

/// A statistic kept as a ratio, so that matches add up.
struct Measure {
  std::string name;
  double total = 0;
  double over = 1;     ///< Matches, for a count; otherwise what the total is averaged over.
  bool style = false;  ///< It tells how a side plays, more than how well.

  double value() const { return over > 0 ? total / over : 0; }
  bool operator==(const Measure&) const = default;
};

/// Seconds spent in each cell of the field, row by row, as seen with the side attacking to the right.
struct HeatMap {
  std::string name;
  std::size_t columns = 0;
  std::vector<double> cells;

  bool operator==(const HeatMap&) const = default;
};

/// What one side did in a match, or in several.
struct Statistics {
  int goals = 0;
  std::vector<Measure> measures;
  std::vector<HeatMap> heat_maps;

  /// Refuses an unknown name.
  double operator[](std::string_view measure) const;
  Statistics& operator+=(const Statistics& more);
  bool operator==(const Statistics&) const = default;
};

/// A lesson in which a Driver plays and the teacher takes over to correct it.
struct Coaching {
  /// The driver decides even while the teacher has taken over, so its quality is always known.
  struct Moment {
    PlayerId player;
    double time;  ///< Seconds of game time since the lesson began.
    const Situation& situation;
    const Decision& decision;
    const Action& taught;  ///< What the teacher would do.
  };
  enum class Call : std::uint8_t { play_on, take_over, end_lesson };

  const Driver& driver;
  /// Asked at each decision. The answer holds for that player until his next one.
  std::function<Call(const Moment&)> call;
};

/// A game in which two sides play matches.
class TeamGame : public Game {
 public:
  using Game::Game;

  /// Both teams in their places, with no rules.
  virtual World kick_off(std::uint64_t seed) const = 0;
  /// One of its teachers, or anything else that the game can make a team of, such as a file. Refuses the
  /// rest.
  virtual Team scripted_team(const std::string& name) const = 0;
  virtual int goals(const World& world, int team) const = 0;

  /// The team whose intents a lesson records.
  virtual Team teaching_team(const std::string& teacher) const { return scripted_team(teacher); }
  /// The players that this teacher records.
  virtual Seat seat_of(std::string_view /*teacher*/) const { return Seat::field_players; }
  /// Nothing while the player is out of the seat. Any change marks the edge of an episode.
  virtual std::optional<long> spell_of(const World& world, PlayerId player, Seat seat) const;
  virtual Statistics statistics(const World& world, int team) const { return {goals(world, team)}; }

  /// The first teacher's team against this one's.
  World start(const std::string& teacher, std::uint64_t seed) const override {
    return line_up(teaching_team(teachers().front()), scripted_team(teacher), seed);
  }
  std::vector<std::string> rewards(int /*team*/) const override { return {"score"}; }
  void earnings(const World& world, int team, Values& earned) const override {
    earned = {static_cast<float>(lead(world, team))};
  }
  /// The teacher plays himself in five-minute matches.
  void record(const Lesson& lesson, Sink& sink, const Progress& progress) const override {
    give(lesson, nullptr, sink, progress);
  }
  /// Like `record`, but the driver plays in the teacher's seat. Its samples are marked as a policy's, and the
  /// teacher's as corrections.
  void coach(const Lesson& lesson, const Coaching& coaching, Sink& sink, const Progress& progress) const {
    give(lesson, &coaching, sink, progress);
  }

  /// The first teacher's team, with a clone of the rule for each player while he is in the seat.
  Team seated_team(const Cloned<Rule>& rule, Seat seat) const;
  /// Likewise for a driver. Refuses one of another game.
  Team driven_team(const Driver& driver, Seat seat) const;
  /// A world with `home` as team 0 and `away` as team 1.
  World line_up(const Team& home, const Team& away, std::uint64_t seed) const;
  int lead(const World& world, int team) const { return goals(world, team) - goals(world, 1 - team); }

 private:
  void check_schema(const Driver& driver) const;
  void give(const Lesson& lesson, const Coaching* coaching, Sink& sink, const Progress& progress) const;
};

/// Refuses an unknown game, and one that has no matches.
const TeamGame& team_game_named(std::string_view name);

}  // namespace understudy
