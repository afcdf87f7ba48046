#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/driver.hpp"
#include "sim/game.hpp"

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

  /// Throws std::out_of_range for an unknown name.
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
  /// A built-in team by name, or one from a `.toml` file of parameters. Refuses anything else.
  virtual Team scripted_team(const std::string& name) const = 0;
  /// Each seated player gets a clone of the rule, which is started for each episode.
  virtual Team seated_team(const Cloned<Rule>& rule, Seat seat) const = 0;
  /// Likewise for a driver. Refuses one of another game.
  Team driven_team(const Driver& driver, Seat seat) const;
  void check_schema(const Driver& driver) const;
  /// The players that this teacher records.
  virtual Seat seat_of(std::string_view teacher) const = 0;

  /// In goals.
  virtual int lead(const World& world, int team) const = 0;
  virtual Statistics statistics(const World& world, int team) const = 0;

  /// Like `record`, but the driver plays in the teacher's seat. Its samples are marked as a policy's, and the
  /// teacher's as corrections.
  virtual void coach(const Lesson& lesson, const Coaching& coaching, Sink& sink,
                     const Progress& progress) const = 0;

  /// A world with `home` as team 0 and `away` as team 1.
  World line_up(const Team& home, const Team& away, std::uint64_t seed) const;
};

/// Refuses an unknown game, and one that has no matches.
const TeamGame& team_game_named(std::string_view name);

/// Seeds for worlds. The two never give the same one, so no clone is judged on a match that it has seen.
std::uint64_t match_seed(std::uint64_t seed, std::size_t match);
std::uint64_t lesson_seed(std::uint64_t seed, std::size_t match);

}  // namespace understudy
